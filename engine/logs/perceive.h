// `perceive`: says what the bot sees in each message of a file.
#pragma once

#include "engine/logs/log_options.h"

namespace crewpilot::engine {

struct PerceiveOptions {
  std::string file;
  review::DumpSettings dump;
};

// `on_line` gets a line of JSON for each message.
Result<void> perceive(const Context& context, PerceiveOptions options, const LineSink& on_line);

}  // namespace crewpilot::engine
