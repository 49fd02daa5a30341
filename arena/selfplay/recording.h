// What `selfplay --record` does to each of our own seats.
#pragma once

#include "arena/selfplay/play_game.h"
#include "record/archive.h"

namespace crewpilot::selfplay {

// The logs are named seed-S-slot-N. `map` is the arena's, and `build` names this program.
Wrapper recorded_into(std::shared_ptr<record::Archive> archive, SharedMap map, std::string build);

}  // namespace crewpilot::selfplay
