// The options that `serve`, `selfplay` and `compare` share.
#pragma once

#include "engine/context.h"

namespace crewpilot::engine {

// In every command's options, an empty text was not given.
struct ScenarioOptions {
  std::string game, map, config = "{}";
  std::string results;  // A file to add a line to for each game.
};

Result<Scenario> load_scenario(const Context& context, const ScenarioOptions& options);
void warn_of_unknown_fields(const Context& context, const Scenario& scenario);

}  // namespace crewpilot::engine
