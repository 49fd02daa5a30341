// The hash that a replay stores for each tick.
#pragma once

#include "arena/among_them/game.h"

namespace crewpilot::crewrift {

// Of the state after a step. It is the real server's for that server's first game, which is all that a replay
// checks: in later ones the real server's rewards carry on, and ours begin again.
std::uint64_t state_hash(const among_them::Game& game);

}  // namespace crewpilot::crewrift
