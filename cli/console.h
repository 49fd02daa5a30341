// Lines for the user. Text from strangers is made safe for a terminal here.
#pragma once

#include "base/result.h"

namespace crewpilot::cli {

// One line on stdout.
Result<void> print(const std::string& line);
// One line on stderr.
void progress(const std::string& line);
void warn(const std::string& line);

}  // namespace crewpilot::cli
