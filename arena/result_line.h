// A finished game as a line of a results file. docs/arena.md gives the format.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "game/game_definition.h"

namespace crewpilot::arena {

inline constexpr int kResultsVersion = 1;

nlohmann::ordered_json result_line(const GameDefinition& game, const GameResult& result);

}  // namespace crewpilot::arena
