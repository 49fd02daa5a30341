// One thread's sockets, timers and signals. Asio stays behind this header, since it is slow to compile.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace crewpilot::net {

using Clock = std::chrono::steady_clock;

// The loop must outlive everything created on it. Use all of those only from the thread that calls run().
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  // Returns when no socket is open, no timer is set and no signal is watched for.
  void run();
  // For a caller with its own loop. The first runs what is ready; the second waits for one event.
  void run_ready();
  void run_one(Clock::time_point deadline);
  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

// A callback never runs once it has been replaced or cancelled, or its timer destroyed.
class Timer {
 public:
  explicit Timer(EventLoop& loop);
  ~Timer();
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  void at(Clock::time_point time, std::function<void()> callback);
  void after(Clock::duration delay, std::function<void()> callback);
  void cancel();

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

// Calls back on the first SIGINT or SIGTERM. A second one has its usual effect.
class StopSignals {
 public:
  StopSignals(EventLoop& loop, std::function<void()> callback);
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  void cancel();

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace crewpilot::net
