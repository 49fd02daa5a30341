// Turns the logs that `report` is given into one results line for each game.
#pragma once

#include "engine/replays/report_inputs.h"

namespace crewpilot::engine {

struct GivenLog {
  std::string path;
  bool is_named = false;  // Otherwise it was found in a folder, and if it is bad that is only a warning.
};

// A log that stops before its game ends is left out, with one warning for them all.
Result<void> add_logs(const Context& context, const std::vector<GivenLog>& logs, ReportInputs& inputs);

}  // namespace crewpilot::engine
