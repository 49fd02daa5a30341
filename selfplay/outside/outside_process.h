// Runs a shell command so that nothing it starts can outlive this object, or this process.
#pragma once

#include <sys/types.h>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

namespace crewpilot::selfplay {

// The command runs under a keeper: a process in its own session that adopts the command's orphans and holds
// one end of a pipe to us. When the pipe closes, even because we died, the keeper ends them all.
class OutsideProcess {
 public:
  // `variables` holds "NAME=value" entries to add to the environment, or to replace in it.
  static Result<std::unique_ptr<OutsideProcess>> start(const std::string& command,
                                                       const std::vector<std::string>& variables);
  // Allows a moment to leave, then sends SIGTERM, then SIGKILL. Returns when every process has gone.
  ~OutsideProcess();
  OutsideProcess(const OutsideProcess&) = delete;
  OutsideProcess& operator=(const OutsideProcess&) = delete;

  // Begins the same shutdown, without waiting for it.
  void dismiss();

  // The status from wait(). A command that exits with 0 has not ended while any of its children runs.
  [[nodiscard]] std::optional<int> ending() const;
  // The last few lines of its stdout and stderr, as one printable line.
  [[nodiscard]] std::string last_output() const;
  // All of the command's processes descend from this one.
  [[nodiscard]] pid_t keeper() const { return keeper_; }

  struct Notes;  // Memory that the keeper writes and we read.

 private:
  OutsideProcess() = default;

  Notes* notes_ = nullptr;
  int lifeline_ = -1;
  pid_t keeper_ = -1;
};

// "it exited with code 3" or "it was killed by signal 11 (Segmentation fault)".
std::string describe_ending(int wait_status);

}  // namespace crewpilot::selfplay
