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
  // One server's worth. Any more bots play unseen.
  static constexpr int kMostShown = 16;

  // `names` has one for each bot. If the user closes the window, they play on.
  static Result<std::unique_ptr<LiveView>> open(std::vector<std::string> names);
  ~LiveView();  // Closes the window. It must outlive its sinks.
  LiveView(const LiveView&) = delete;
  LiveView& operator=(const LiveView&) = delete;

  // A new game for that bot, which takes the place of its last. Null for a bot that is not shown.
  std::unique_ptr<record::Sink> begin(int bot, record::LogInfo info);

 private:
  class Feed;
  struct Update {
    int bot = 0;
    std::optional<record::LogInfo> info;  // It begins a game, and has no entry.
    record::Entry entry;
  };

  LiveView() = default;
  void post(Update message);
  void run(Window& window, const std::vector<std::string>& names);

  std::mutex mutex_;  // For these two.
  std::deque<Update> inbox_;
  bool closed_ = false;
  std::thread thread_;
};

}  // namespace crewpilot::review
