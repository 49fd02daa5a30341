// A bound on how long a process takes to stop, whatever its main thread is waiting for.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace crewpilot::net {

// While this object exists, the first SIGINT or SIGTERM does not end the process. If it still exists `limit`
// after that signal, or after its construction, `overdue` is called on another thread. Any StopSignals still
// receives the signal.
class StopDeadline {
 public:
  enum class From { kSignal, kNow };
  StopDeadline(std::chrono::milliseconds limit, std::function<void()> overdue, From from = From::kSignal);
  ~StopDeadline();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace crewpilot::net
