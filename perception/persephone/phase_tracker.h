// Follows the phase through the screens that do not name it, by the clock.
#pragma once

#include <optional>

#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

class PhaseTracker {
 public:
  // For every frame: the phase if the screen tells it, and the clock if it has one. Returns the phase, which
  // is empty once it may have ended unseen.
  std::optional<Phase> see(std::optional<Phase> shown, std::optional<int> seconds);

 private:
  std::optional<Phase> phase_;
  int ticks_left_ = 0;  // At most; and exactly, once the clock has been seen to change.
};

}  // namespace crewpilot::persephone
