#include "cli/console.h"

#include <spdlog/spdlog.h>
#include <cstring>
#include <iostream>

#include "base/files.h"
#include "base/secrets.h"
#include "cli/terminal_text.h"

namespace crewpilot::cli {

Result<void> print(const std::string& line) {
  if (std::cout << escape_controls(line) << '\n' << std::flush) return {};
  return failure("standard output: {}; send it somewhere that can be written", std::strerror(errno));
}

void progress(const std::string& line) {
  spdlog::info("{}", escape_controls(without_secrets(printable(line, line.size()))));
}

void warn(const std::string& line) { progress("warning: " + line); }

}  // namespace crewpilot::cli
