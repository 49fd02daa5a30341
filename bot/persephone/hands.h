// The motor layer: turns an intent into buttons, on whichever screen is showing. It owns all motor state.
#pragma once

#include "bot/persephone/policy.h"
#include "nav/menu_driver.h"

namespace crewpilot::persephone {

class Hands {
 public:
  explicit Hands(const BotSettings& settings) : settings_(settings) {}

  // For every frame, answered or not.
  void observe(const Observation& seen, int tick, int walking_delay);
  Buttons act(const Intent& intent, const Observation& seen, const Beliefs& beliefs, Navigator& navigator);
  // One press of a button that changes the screen. With none, it only finishes the last.
  Buttons tap(Buttons button);

  [[nodiscard]] const Deeds& deeds() const { return deeds_; }

 private:
  enum class Ring { kCategory, kItem, kPicker, kUsurp, kSelect };
  struct Visit {
    Ring ring;
    std::uint32_t state = 0;  // When this changes, so does the meaning of the cursor.
    MenuDriver driver;
  };

  Buttons in_world(const Intent& intent, const Observation& seen, Navigator& navigator);
  Buttons in_whisper(const Intent& intent, const WhisperView& whisper);
  Buttons in_menu(Item item, const ActionMenu& menu);
  Buttons in_picker(const Intent& intent, const Picker& picker);
  Buttons in_shouts(const Intent& intent, const Observation& seen, const Beliefs& beliefs);
  Buttons in_select(const Intent& intent, const SelectView& select);
  Buttons steer(Ring ring, std::uint32_t state, int size, std::optional<int> cursor, int target,
                bool confirm);

  BotSettings settings_;
  Tapper tapper_;
  std::optional<Visit> visit_;
  std::optional<Item> confirming_;  // A has been pressed on it, and the menu has yet to close.
  int vote_presses_ = 0;
  Deeds deeds_;
  Buttons held_;
  int screen_ = 0;
  int screen_since_ = 0;
  int tick_ = 0;
};

}  // namespace crewpilot::persephone
