// How Crewrift's replays differ from Among Them's.
#pragma once

#include "arena/among_them/replay_file.h"
#include "arena/crewrift/config.h"
#include "arena/crewrift/state_hash.h"

namespace crewpilot::crewrift {

inline constexpr among_them::ReplayDialect kReplayDialect{"Crewrift",         "CREWRIFT", 3, "crewrift", "1",
                                                          read_replay_config, state_hash};

}  // namespace crewpilot::crewrift
