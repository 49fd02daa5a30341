// The time for which the game ignores a menu item or a shout after its last use. No screen shows it.
#pragma once

#include <algorithm>
#include <optional>

#include "game/bitscreen/frame.h"

namespace crewpilot::persephone {

// Learns the length by trying, which is free: a try that comes too soon does not restart the game's timer.
class Cooldown {
 public:
  explicit Cooldown(int assumed = 0) : assumed_(assumed), length_(assumed) {}

  // Records that the action may have been used on this tick.
  void start(int tick) {
    used_at_ = tick;
    next_try_ = tick + std::min(assumed_, too_soon_ + kRetryTicks);
  }
  void note_success(int tick) {
    if (used_at_) length_ = std::min(length_, tick - *used_at_);
    start(tick);
  }
  void note_failure(int tick) {
    put_off(tick);
    if (!used_at_) return;
    const int waited = tick - *used_at_;
    too_soon_ = std::max(too_soon_, waited);
    length_ = std::max(length_, waited + 1);
    if (waited < assumed_) next_try_ = std::min(next_try_, *used_at_ + assumed_);
  }
  // Delays the next try, when something other than the cooldown prevented this one.
  void put_off(int tick) { next_try_ = tick + kRetryTicks; }

  [[nodiscard]] bool is_worth_a_try(int tick) const { return tick >= next_try_; }
  [[nodiscard]] bool should_be_over(int tick) const { return !used_at_ || tick - *used_at_ >= length_; }
  // The best guess, in ticks.
  [[nodiscard]] int length() const { return length_; }

 private:
  static constexpr int kRetryTicks = kTicksPerSecond;

  int assumed_;
  int length_;
  int too_soon_ = 0;  // The longest wait that has failed.
  int next_try_ = 0;
  std::optional<int> used_at_;
};

}  // namespace crewpilot::persephone
