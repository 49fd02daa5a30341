// A copy of this process, interpreter and all, that answers requests. Each has a GIL of its own.
#pragma once

#include <sys/types.h>
#include <atomic>
#include <memory>

#include "base/result.h"

namespace crewpilot::python {

class Forked {
 public:
  using Abandoned = std::function<bool()>;
  using Answer = std::function<Result<std::string>(const std::string& request, const Abandoned&)>;

  // Call it without the GIL, and from a new thread: OpenMP hangs in a copy of a thread that has used it. The
  // copy dies with that thread.
  static Result<std::unique_ptr<Forked>> start(const Answer& answer);
  ~Forked();
  Forked(const Forked&) = delete;
  Forked& operator=(const Forked&) = delete;

  // Once it is abandoned, the copy has two seconds to notice, and is then killed. That gives an empty answer.
  Result<std::string> ask(const std::string& request, const Abandoned& abandoned);

 private:
  Forked() = default;
  [[noreturn]] void serve(const Answer& answer) const;
  std::string wait_for_exit();

  pid_t process_ = -1;
  int socket_ = -1;
  std::atomic<bool>* abandoned_ = nullptr;  // In memory that the two share.
};

}  // namespace crewpilot::python
