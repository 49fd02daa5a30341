// A finished game as a line of a results file.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/game_kind.h"

namespace crewpilot::persephone {

class Game;

extern const arena::GameKind kKind;

nlohmann::ordered_json result_line(const Game& game);

}  // namespace crewpilot::persephone
