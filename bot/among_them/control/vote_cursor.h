// Moves the cursor on the vote screen and confirms a choice, whatever the input delay.
#pragma once

#include "bot/among_them/control/sent_buttons.h"
#include "nav/settings.h"
#include "nav/steering/motion_model.h"
#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

// A press is held until the cursor answers or the next one replaces it, so jitter cannot lose it. Two buttons
// move the cursor each way, and it takes them in turn, so it need not release one between steps. It confirms
// only when every step that it has sent has shown.
//
// A choice is a seat, or the number of seats for Skip. One object serves one meeting.
class VoteCursor {
 public:
  struct Tick {
    const VoteView& view;
    const SentButtons& sent;
    const MotionModel& motion;
    int number = 0;
  };

  explicit VoteCursor(const NavSettings& settings) : margin_(settings.menu_margin) {}

  // With `at_once`, the last step and A go in one message, which saves waiting for the step to show.
  Buttons move_to(int choice, bool confirm, bool at_once, const Tick& now);
  // How long it may take to vote for `choice` at once, from where the cursor is or is going.
  [[nodiscard]] int ticks_to_vote(int choice, const Tick& now) const;
  // From a press to its showing, at the most.
  [[nodiscard]] int round_trip(const Tick& now) const;
  // How often the cursor has not gone where it was sent.
  [[nodiscard]] int failures() const { return failures_; }

 private:
  void watch(const Tick& now);
  [[nodiscard]] std::optional<Buttons> step_button(int step, const Tick& now) const;

  int margin_;
  std::optional<int> shown_;    // The cursor on the frame before.
  std::optional<int> heading_;  // Where it will be when all that was sent has landed, if that is known.
  std::optional<int> sent_at_;  // The first step that has not shown, while none has.
  std::optional<int> confirmed_at_;
  std::optional<int> quiet_from_;  // The last tick on which the cursor did not do as it was told.
  int step_ = 0;                   // The way that the steps in flight go: 1, -1, or 0 for none.
  int slowest_answer_ = 0;         // The delay, as this meeting has shown it.
  bool has_answered_ = false;      // The server is known to have the buttons that are held.
  int failures_ = 0;
};

}  // namespace crewpilot::among_them
