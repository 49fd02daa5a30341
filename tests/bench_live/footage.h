// The frames that the players of one game saw.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "game/bitscreen/frame.h"

namespace crewpilot::bench {

inline constexpr int kSeats = 8;
using Footage = std::vector<std::vector<Frame>>;  // By seat, then by tick.

// Has eight of our bots play one game on `map` (empty for our ship), from the lobby to its end or to
// `most_ticks`.
Result<Footage> film_game(const std::string& map, int most_ticks);

}  // namespace crewpilot::bench
