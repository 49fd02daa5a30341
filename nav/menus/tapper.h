// Presses a menu's buttons exactly once each under lag, and measures the input delay from the answers.
#pragma once

#include <array>
#include <optional>

#include "game/buttons.h"

namespace crewpilot {

// One press at a time: each is held briefly, and the next waits for the screen to change or for a timeout.
class Tapper {
 public:
  // `margin` is how many ticks later than the slowest recent answer a press may still land.
  explicit Tapper(int margin = 4) : margin_(margin) {}

  // `screen` is any number that the press may change. Only a press that is sure to change it measures the
  // delay. Nothing is pressed while these buttons have not been up for long enough.
  Buttons tap(Buttons buttons, int screen, int tick, bool is_sure = true);
  // For every frame. Notes the answer to a press, or its timeout. `is_disturbed` says that something
  // else has changed the screen on this frame.
  void observe(int screen, int tick, bool is_disturbed = false);

  [[nodiscard]] bool is_waiting() const { return is_waiting_; }
  // What to send while it is waiting.
  [[nodiscard]] Buttons held(int tick) const { return tick < released_at_ ? buttons_ : Buttons{}; }

  [[nodiscard]] bool is_measured() const { return answers_ > 0; }
  // The input delay, as the last answers showed it.
  [[nodiscard]] int delay() const { return delay_; }
  // A press has landed once it is older than this.
  [[nodiscard]] int longest_delay() const;

 private:
  [[nodiscard]] int shortest_hold() const;
  void finish(int tick);

  int margin_;
  Buttons buttons_;
  int screen_ = 0;
  int pressed_at_ = 0;
  int released_at_ = 0;
  std::optional<int> first_try_;  // The tick of the first sure press that has had no answer.
  bool is_waiting_ = false;

  std::array<int, 8> delays_{};  // Of the latest answers.
  unsigned answers_ = 0;
  int delay_ = 0;
};

}  // namespace crewpilot
