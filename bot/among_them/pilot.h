// Turns an intent into buttons, on the play screen. It has all of the motor state and none of the mode's.
#pragma once

#include "bot/among_them/policy.h"
#include "game/buttons.h"

namespace crewpilot::among_them {

class Pilot {
 public:
  // `held` is what was last sent.
  Buttons fly(const Intent& intent, const Situation& now, Navigator& navigator, Buttons held);
  [[nodiscard]] Progress progress() const { return progress_; }

 private:
  bool tap(int tick, int delay, Buttons held);

  Progress progress_ = Progress::kMoving;
  std::optional<int> tapped_at_;
  int goal_id_ = -1;
  int ticks_without_effect_ = 0;
};

}  // namespace crewpilot::among_them
