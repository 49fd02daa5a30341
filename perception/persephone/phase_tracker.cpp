#include "perception/persephone/phase_tracker.h"

#include "game/bitscreen/frame.h"

namespace crewpilot::persephone {

std::optional<Phase> PhaseTracker::see(std::optional<Phase> shown, std::optional<int> seconds) {
  --ticks_left_;
  const int on_clock = seconds.value_or(0) * kTicksPerSecond;
  const bool ran_out = ticks_left_ <= 0 || on_clock >= ticks_left_ + kTicksPerSecond;
  // The choice may end early, so only a clock shows that it has not.
  const bool may_be_over = ran_out || (phase_ == Phase::kSelect && !seconds);
  const std::optional<Phase> before = phase_;
  if (shown) {
    phase_ = shown;
  } else if (may_be_over) {
    const bool has_next = seconds && (phase_ == Phase::kPlaying || phase_ == Phase::kSelect);
    phase_ =
        has_next ? std::optional(phase_ == Phase::kPlaying ? Phase::kSelect : Phase::kSummit) : std::nullopt;
  }
  if (seconds) ticks_left_ = ran_out || phase_ != before ? on_clock : std::min(ticks_left_, on_clock);
  return phase_;
}

}  // namespace crewpilot::persephone
