// The periodic status line of a process with many bots.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "bot/client/session.h"

namespace crewpilot::client {

class StatusLine {
 public:
  // "9 bots: 8 in a game (7 locked, 1 stuck), 2 late, 1 failed". A bot is late if it has skipped a frame
  // since the last call.
  std::string take(const std::deque<Session>& sessions);

 private:
  std::vector<std::int64_t> skipped_;  // By session, as of the last call.
};

}  // namespace crewpilot::client
