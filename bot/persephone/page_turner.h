// Turns the intro's pages, which all players share, so that each is shown for long enough to be read.
#pragma once

#include <array>

#include "base/random.h"
#include "game/buttons.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

class PageTurner {
 public:
  // For every frame of the intro.
  void observe(const Observation& seen);
  // The button that is due, if any. Each player waits its turn by index, so that two do not turn two pages.
  Buttons due(const Observation& seen, int page_ticks, Random& random);
  // When the intro is about to end there is no time to read or take turns: the buttons to hold, to get to the
  // schedule. The game turns one page a tick at most, so each is shown.
  [[nodiscard]] std::optional<Buttons> hurry(const Observation& seen);

 private:
  int page_ = 0;
  int since_turn_ = 0;  // Ticks on this page, this time.
  std::array<int, 4> shown_{};
  std::optional<int> drawn_turn_;  // Before the role card, nobody knows their index.
  int turns_back_ = 0;
  int hurried_ticks_ = 0;
  bool keeps_the_pages_ = false;  // Its turn has come once, so nobody before it is turning them.
  bool has_confirmed_ = false;
};

}  // namespace crewpilot::persephone
