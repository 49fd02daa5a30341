// A finished game as a line of a results file.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/among_them/game.h"

namespace crewpilot::among_them {

inline constexpr int kResultsVersion = 1;

nlohmann::ordered_json result_line(const Game& game);

}  // namespace crewpilot::among_them
