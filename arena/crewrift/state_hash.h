// The hash that a replay stores for each tick.
#pragma once

#include "arena/among_them/game.h"

namespace crewpilot::crewrift {

// As among_them::plain_state_hash(), with Crewrift's further fields.
std::uint64_t state_hash(const among_them::Game& game);

}  // namespace crewpilot::crewrift
