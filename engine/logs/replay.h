// `replay`: runs the bot again on a log's messages, or cuts a small log out of a large one.
#pragma once

#include "engine/logs/log_options.h"

namespace crewpilot::engine {

struct ReplayOptions {
  std::vector<std::string> logs;
  std::string policy, cut, game;
  RangeOptions range;
  bool fresh = false;
};

// `on_line` gets the verdict on each log. It fails if any answer differs.
Result<void> replay(const Context& context, const ReplayOptions& options, const LineSink& on_line);

}  // namespace crewpilot::engine
