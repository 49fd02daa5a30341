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
// For when `game` could not load `map`: the other game whose map it is, or null.
const GameDefinition* other_game_of_map(const Context& context, const GameDefinition& game,
                                        const std::string& map);
void warn_of_unknown_fields(const Context& context, const Scenario& scenario);

}  // namespace crewpilot::engine
