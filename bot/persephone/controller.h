// Turns an Intent into buttons on whichever screen is showing, and remembers what is held or on its way.
#pragma once

#include "bot/persephone/policy.h"
#include "nav/menus/tapper.h"

namespace crewpilot::persephone {

// A press lands some ticks after the frame that it answers, on whichever screen is showing by then. So:
// - A choice is confirmed only when every earlier press has landed, and the cursor is where it is seen.
// - While a leader's select screen may open, A and B go with Select, which makes that screen ignore them.
//   Where Select would cancel the press, the press waits.
class Controller {
 public:
  explicit Controller(const BotSettings& settings);

  // Call this on every frame, even one that gets no answer.
  void observe(const Observation& seen, const Beliefs& beliefs, int walking_delay);
  Buttons act(const Intent& intent, const Observation& seen, const Beliefs& beliefs, Navigator& navigator);
  // Presses a button that may change the screen. With no buttons, it only finishes the previous press.
  Buttons tap(Buttons buttons, bool is_sure = false);
  // Holds buttons without waiting for the screen to change, as for walking.
  Buttons hold(Buttons buttons);

  [[nodiscard]] const ControlState& control() const { return state_; }

 private:
  void note_item(const Observation& seen, const Beliefs& beliefs);
  Buttons press(Buttons buttons, const Observation& seen, const Beliefs& beliefs);
  [[nodiscard]] bool have_all_landed() const { return tick_ - pressed_at_ > tapper_.longest_delay(); }
  Buttons walk(const Intent& intent, Navigator& navigator);
  [[nodiscard]] Buttons in_world(const Intent& intent, Notice notice) const;
  Buttons in_whisper(const Intent& intent, const WhisperView& whisper, const Beliefs& beliefs);
  Buttons in_menu(Item item, const ActionMenu& menu);
  Buttons in_shouts(const Intent& intent, const Observation& seen, const Beliefs& beliefs);

  BotSettings settings_;
  Tapper tapper_;
  std::optional<Item> confirming_;  // A has been pressed on it, and the menu has yet to close.
  bool was_enabled_ = false;        // Whether the menu's item was enabled on the last frame.
  int vote_steps_ = 0;              // Moves of the vote cursor since the shout view opened.
  ControlState state_;
  Buttons held_;
  int pressed_at_ = -1000;  // The last tick on which any button went down.
  Phase phase_ = Phase::kLobby;
  int screen_ = 0;
  int screen_since_ = 0;
  int tick_ = 0;
};

}  // namespace crewpilot::persephone
