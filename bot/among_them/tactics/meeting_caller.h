// Walks to the emergency button and presses it, and counts the calls that the bot has used.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class MeetingCaller {
 public:
  // For each decision in play. A meeting ends any walk to the button.
  void look(const Situation& now);
  // For each frame of a vote.
  void note_meeting(const Situation& now);

  // It knows where the button is, has a call left, and is not already on its way.
  [[nodiscard]] bool is_free(const Situation& now) const;
  [[nodiscard]] int ticks_to_button(const Situation& now) const;
  // It presses once `not_before` ticks of the kill cooldown have passed.
  void set_out(std::string_view reason, int not_before = 0);
  // Nothing unless it has set out.
  std::optional<Intent> next(const Situation& now);

 private:
  [[nodiscard]] bool has_call_left(const Situation& now) const;

  int round_ = -1;
  WorldPos floor_;           // The button may stand on a table, so walks are measured to this pixel of it.
  std::string_view reason_;  // Why it is on its way.
  int not_before_ = 0;
  bool was_going_ = false;  // That was its last intent, rather than a report.
  int calls_made_ = 0;
};

}  // namespace crewpilot::among_them
