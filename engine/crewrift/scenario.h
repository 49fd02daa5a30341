// Crewrift's side of `serve`, `selfplay`, `compare` and `import`.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::crewrift {

// As GameDefinition::load_scenario.
Result<Scenario> load_scenario(const std::string& config_source, const std::string& map_source,
                               const Notify& warn);
ResultsFormat results_format();
const ReplayFormat& replay_format();

}  // namespace crewpilot::crewrift
