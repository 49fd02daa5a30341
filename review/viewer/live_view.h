// Shows bots in a window while they play. The window has a thread of its own, and no bot waits for it.
#pragma once

#include <deque>
#include <mutex>
#include <thread>

#include "base/result.h"
#include "record/tick.h"

namespace crewpilot::review {

class Window;

class LiveView {
 public:
  // The most players that a server seats. Further bots play without being shown.
  static constexpr int kMostShown = 16;

  // `names` has one for each bot. If the user closes the window, they play on.
  static Result<std::unique_ptr<LiveView>> open(std::vector<std::string> names);
  ~LiveView();  // Closes the window. It must outlive its sinks.

  // Starts a new game for that bot, in place of its last. Returns null for a bot that is not shown.
  std::unique_ptr<record::Sink> begin(int bot, record::LogInfo info);

 private:
  struct Update {
    int bot = 0;
    std::optional<record::LogInfo> info;  // If set, a new game begins, and `entry` is unused.
    record::Entry entry;
  };

  LiveView() = default;
  void close();
  void post(Update update);
  void run(Window& window, const std::vector<std::string>& names);

  std::mutex mutex_;  // Guards `inbox_` and `closed_`.
  std::deque<Update> inbox_;
  bool closed_ = false;
  std::jthread thread_;  // Last, so that it is joined first.
};

}  // namespace crewpilot::review
