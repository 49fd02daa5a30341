// Plays a replay's inputs again, and checks the state against its hashes.
#pragma once

#include "arena/among_them/parts.h"
#include "arena/crewrift/replay_file.h"
#include "game/replay.h"

namespace crewpilot::crewrift {

// All but its `game` and `config`. It is refused unless the game ends, with a hash that holds. `name` is for
// errors and the warning.
Result<Replay> check_replay(const among_them::Parts& parts, ReplayFile file, const std::string& name);

}  // namespace crewpilot::crewrift
