// A finished game as a line of a results file.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/among_them/game.h"
#include "arena/game_kind.h"

namespace crewpilot::among_them {

using arena::kResultsVersion;

extern const arena::GameKind kKind;

// The members of a line's `events`.
inline constexpr std::pair<const char*, int Tally::*> kEventKeys[] = {
    {"kills", &Tally::kills},
    {"reports", &Tally::reports},
    {"button_calls", &Tally::button_calls},
    {"vents", &Tally::vents},
    {"ejections", &Tally::ejections},
    {"imposters_ejected", &Tally::imposters_ejected},
};

nlohmann::ordered_json result_line(const Game& game);

}  // namespace crewpilot::among_them
