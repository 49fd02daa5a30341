// Turns an intent into buttons, on the play screen.
#pragma once

#include "bot/among_them/control/action_button.h"
#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

// Crew keep A held from one task to the next. It does nothing on the way, and only a fresh press can vote.
class Controller {
 public:
  Buttons buttons_for(const Intent& intent, const Situation& now, Navigator& navigator,
                      const SentButtons& sent);
  [[nodiscard]] Progress progress() const { return progress_; }
  // The tick of the last press that was meant to report, kill or call a meeting.
  [[nodiscard]] std::optional<int> used_at() const { return used_at_; }

 private:
  Buttons drive(const Intent& intent, const Situation& now, Navigator& navigator);
  [[nodiscard]] bool has_answer(const Situation& now) const;

  ActionButton action_;
  Progress progress_ = Progress::kMoving;
  std::optional<int> used_at_;
  int goal_id_ = -1;
  int ticks_without_effect_ = 0;
};

}  // namespace crewpilot::among_them
