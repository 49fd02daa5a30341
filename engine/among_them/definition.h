// Among Them, as shared code sees it.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::among_them {

struct Config;

const GameDefinition& definition();
// The config must have passed check_config().
Scenario make_scenario(const std::shared_ptr<const Map>& map, const Config& config);

}  // namespace crewpilot::among_them
