// Turns the intro's pages, which all players share, so that each is shown for long enough to be read.
#pragma once

#include <array>

#include "base/random.h"
#include "game/buttons.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

class PageTurner {
 public:
  // Call this on every frame of the intro.
  void observe(const Observation& seen);
  // The button to press now, if any. Players take turns by index, so that two never turn a page at once.
  Buttons due(const Observation& seen, int page_ticks, Random& random);
  // Near the end of the intro, returns the buttons that go straight to the schedule, without taking turns.
  // The game turns at most one page a tick, so each page is still shown.
  [[nodiscard]] std::optional<Buttons> hurry(const Observation& seen);

 private:
  int page_ = 0;
  int since_turn_ = 0;  // Ticks since the page was last turned.
  std::array<int, 4> shown_{};
  std::optional<int> drawn_turn_;  // A random turn, used until the role card gives the index.
  int turns_back_ = 0;
  int hurried_ticks_ = 0;
  bool keeps_the_pages_ = false;  // Its turn has come once, so no earlier player is turning pages.
  bool has_confirmed_ = false;
};

}  // namespace crewpilot::persephone
