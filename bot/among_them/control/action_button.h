// Presses A on the play screen in such a way that a meeting cannot turn the press into a vote against
// someone.
#pragma once

#include "bot/among_them/control/sent_buttons.h"
#include "nav/steering/motion_model.h"

namespace crewpilot::among_them {

// A meeting may open while a press is on its way, and a fresh A then votes for whoever is under the cursor.
// The cursor starts on the first living player, one step after Skip. So A is pressed only together with a
// fresh up or left, and only once no other direction can still be on its way: the worst that it does is skip.
class ActionButton {
 public:
  // The part of `wanted` that does not delay a press: no new direction, and up or left kept free. The
  // direction that is pressed with A is called its guard.
  [[nodiscard]] static Buttons prepare(Buttons wanted, const SentButtons& sent);
  // The result of prepare(), plus A and its guard if those are safe on this tick.
  Buttons press(Buttons wanted, const SentButtons& sent, const MotionModel& motion, int tick);

  // Whether press() must be called on this tick too, because jitter could yet lose the last press.
  [[nodiscard]] bool is_pressing(int tick) const { return tick <= held_until_; }
  // The tick of the last press.
  [[nodiscard]] std::optional<int> pressed_at() const { return pressed_at_; }

 private:
  std::optional<int> pressed_at_;
  int held_until_ = -1;
  Buttons guard_;
};

}  // namespace crewpilot::among_them
