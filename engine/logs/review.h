// `review`: shows a recorded game in a window.
#pragma once

#include "engine/logs/log_options.h"

namespace crewpilot::engine {

struct ReviewOptions {
  std::vector<std::string> logs;
  review::DumpSettings dump;
  std::optional<int> frame;  // By default, where play begins.
  std::string layers;
  std::optional<int> seat;  // Of a replay.
};

// Returns when the window is closed.
Result<void> review_logs(const Context& context, const ReviewOptions& options);

}  // namespace crewpilot::engine
