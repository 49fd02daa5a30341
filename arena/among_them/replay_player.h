// Plays a replay's inputs again, and checks the state against its hashes.
#pragma once

#include "arena/among_them/parts.h"
#include "arena/among_them/replay_file.h"
#include "game/replay.h"

namespace crewpilot::among_them {

// As pixel_parts(), but with the real server's deal.
Parts replay_parts(const SharedMap& map);

// All but its `game` and `config`. It is refused unless the game ends, with a hash that holds. `name` is for
// errors and the warning.
Result<Replay> check_replay(const Parts& parts, ReplayFile file, const std::string& name);

}  // namespace crewpilot::among_them
