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
    // The usual case bypasses the queue, which would occasionally allocate.
    if (idle()) {
      current_ = std::move(message);
      state_ = State::kReady;
      return;
    }
    if (waiting_.size() == kCapacity) waiting_.pop_front();
    waiting_.push_back(std::move(message));
  }

  // The next message to write, valid until finish(). Null if there is none, or if one is being written.
  const std::string* start() {
    if (state_ != State::kReady) return nullptr;
    state_ = State::kWriting;
    return &current_;
  }

  void finish() {
    state_ = waiting_.empty() ? State::kIdle : State::kReady;
    if (waiting_.empty()) return;
    current_ = std::move(waiting_.front());
    waiting_.pop_front();
  }

  [[nodiscard]] bool idle() const { return state_ == State::kIdle; }

 private:
  enum class State { kIdle, kReady, kWriting };  // Of the current message.

  std::deque<std::string> waiting_;
  std::string current_;
  State state_ = State::kIdle;
};

}  // namespace crewpilot::net
