// When each button was last sent, and so what may still be on its way to the server.
#pragma once

#include <array>
#include <bit>

#include "game/buttons.h"

namespace crewpilot::among_them {

inline constexpr Buttons kDirections = kUp | kDown | kLeft | kRight;

class SentButtons {
 public:
  void note(Buttons buttons, int tick) {
    if (buttons.fresh_since(held_).any_of(kDirections)) turned_at_ = tick;
    for (unsigned released = held_.fresh_since(buttons).mask(); released != 0; released &= released - 1)
      released_at_[std::countr_zero(released)] = tick;
    held_ = buttons;
  }

  [[nodiscard]] Buttons held() const { return held_; }
  // Those of `buttons` that are held. Sending them again presses nothing.
  [[nodiscard]] Buttons held_of(Buttons buttons) const {
    return Buttons::from_mask(buttons.mask() & held_.mask());
  }
  // Ticks since a direction was pressed. In a meeting, that is what moves the cursor.
  [[nodiscard]] int since_turn(int tick) const { return tick - turned_at_; }
  // Ticks for which one button has been up.
  [[nodiscard]] int up_for(Buttons button, int tick) const {
    return held_.any_of(button) ? 0 : tick - released_at_[std::countr_zero(button.mask())];
  }

 private:
  static constexpr int kNever = -1'000'000;

  Buttons held_;
  int turned_at_ = kNever;
  std::array<int, 7> released_at_{kNever, kNever, kNever, kNever, kNever, kNever, kNever};
};

}  // namespace crewpilot::among_them
