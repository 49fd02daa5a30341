// Whether the next tick could be the game's last.
#pragma once

#include "bot/among_them/beliefs.h"

namespace crewpilot::among_them {

// The real server may exit before it sends its game-over frame. This tells such an exit from a failure, as
// far as the assumed rules allow.
bool game_may_end(const Beliefs& beliefs, const Observation& seen, const Rules& assumed);

}  // namespace crewpilot::among_them
