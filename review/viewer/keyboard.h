// Turns a person's keys into the answers to a server's frames. It has no window and no clock.
#pragma once

#include <deque>
#include <set>

#include "review/viewer/viewer.h"

namespace crewpilot::review {

class Keyboard {
 public:
  static constexpr std::size_t kLongestLine = 320;

  void handle(const Input& input);
  // The answer to the next frame. Every press shows in an answer, in order, however short it was. It never
  // says "ready", which would let the server hurry.
  Action take();

  // The buttons whose keys are down now.
  [[nodiscard]] Buttons down() const;
  // The line being typed, while the chat is open.
  [[nodiscard]] const std::optional<std::string>& draft() const { return draft_; }

 private:
  void type(const Input& input);
  void queue_changes_since(Buttons before);

  std::set<std::string> keys_;  // Those that are down.
  std::optional<std::string> draft_;
  std::deque<std::string> lines_;
  std::deque<Buttons> changes_;  // Each is one button that went down or up, and is in no answer yet.
  Buttons held_;                 // In the last answer.
  Buttons just_changed_;         // By the last answer.
};

}  // namespace crewpilot::review
