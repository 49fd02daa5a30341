// The messages waiting for one websocket, which writes one at a time.
#pragma once

#include <deque>
#include <string>

namespace crewpilot::net {

class Outbox {
 public:
  // Over 40 seconds of a game. Past it the oldest is lost, so a peer that never reads costs bounded memory.
  static constexpr std::size_t kCapacity = 1024;

  void add(std::string message) {
    if (waiting_.size() == kCapacity) waiting_.pop_front();
    waiting_.push_back(std::move(message));
  }

  // The next message to write, valid until finish(). Null if there is none, or if one is being written.
  const std::string* start() {
    if (writing_ || waiting_.empty()) return nullptr;
    current_ = std::move(waiting_.front());
    waiting_.pop_front();
    writing_ = true;
    return &current_;
  }
  void finish() { writing_ = false; }

  [[nodiscard]] bool idle() const { return !writing_ && waiting_.empty(); }

 private:
  std::deque<std::string> waiting_;
  std::string current_;
  bool writing_ = false;
};

}  // namespace crewpilot::net
