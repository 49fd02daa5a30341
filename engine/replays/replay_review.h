// Lets `review` and `export` take a replay in place of a game's logs.
#pragma once

#include "engine/context.h"
#include "review/seat_log.h"

namespace crewpilot::engine {

struct ReplaySeats {
  std::optional<int> chosen;  // From --seat. By default it is the first to be taken.
  bool with_others = true;
};

// The logs of the replay in `paths`, kept in memory. Nothing if they name no replay.
Result<std::optional<review::GameLogs>> logs_of_replay(const Context& context,
                                                       const std::vector<std::string>& paths,
                                                       const review::DumpSettings& settings,
                                                       ReplaySeats seats);

}  // namespace crewpilot::engine
