// Runs a program as a user would, and captures what it says.
#pragma once

#include <sys/types.h>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/paths.h"

namespace crewpilot::test {

struct Finished {
  int exit_code = -1;  // 128 + the signal's number if one killed it.
  std::string out, err;
};

// The child has its own empty cache folder and none of the hosted-play variables. It is killed with this
// object.
class Process {
 public:
  // It only keeps a hung program from hanging the tests, so it is far longer than any of them needs.
  static constexpr std::chrono::seconds kPatience{300};

  // `words` starts with the program's path. `environment` holds "NAME=value" entries to add or replace.
  explicit Process(std::vector<std::string> words, const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Waits for a whole line of stderr that holds `text`. Empty if the program ends without one.
  std::string wait_for_line(std::string_view text);
  void signal(int number);
  Finished wait();

 private:
  bool running();

  TempDir folder_;
  pid_t pid_ = 0;
  std::optional<int> exit_code_;
};

// Polls until `holds` is true. False if it is not within a minute.
bool eventually(const std::function<bool()>& holds);

// Starts the built crewpilot with these arguments.
Process start_crewpilot(std::vector<std::string> arguments, const std::vector<std::string>& environment = {});
Finished run_crewpilot(std::vector<std::string> arguments, const std::vector<std::string>& environment = {});

// Waits until `serve` listens.
std::string url_of(Process& server);

std::vector<std::string> lines_of(const std::string& text);

}  // namespace crewpilot::test
