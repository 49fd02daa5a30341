// What `selfplay --record` does to each of our own seats.
#pragma once

#include "record/archive.h"
#include "selfplay/play_game.h"

namespace crewpilot::selfplay {

// The logs are named seed-S-slot-N. `build` names this program.
Wrapper recorded_into(std::shared_ptr<record::Archive> archive, std::string build);

}  // namespace crewpilot::selfplay
