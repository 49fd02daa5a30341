// What the benchmarks share: measuring a command's processes, and reading their own arguments.
#pragma once

#include <sys/types.h>
#include <optional>
#include <string_view>

#include "base/result.h"

namespace crewpilot::bench {

struct Usage {
  double cpu_seconds = 0;     // User and system, in all threads, since it started.
  double peak_megabytes = 0;  // Resident, in millions of bytes.
};

// The sum over the living processes below an OutsideProcess's keeper.
Usage usage_below(pid_t keeper);

std::optional<int> number_within(std::string_view text, int least, int most);
// Prints the error, if there is one.
int exit_code(const Result<void>& result);

}  // namespace crewpilot::bench
