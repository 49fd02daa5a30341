// Detects a mover that is frozen, cycling between a few positions, or getting no closer to its goal.
#pragma once

#include <array>
#include <climits>

#include "base/geometry.h"
#include "nav/settings.h"

namespace crewpilot {

class StuckDetector {
 public:
  enum class Verdict { kFine, kFrozen, kCycling, kNoCloser };

  // For each tick on which the mover tries to move. `remaining` is the distance left along its route.
  Verdict check(WorldPos position, int remaining, int delay, const NavSettings& settings);
  // For a tick on which the mover stands on purpose: forgets the recent positions.
  void pause() { seen_ = 0; }
  // For a route that has grown longer: forgets the least distance so far.
  void start_over() { closest_ = INT_MAX; }

 private:
  static constexpr int kLongestPeriod = 4;

  std::array<WorldPos, kLongestPeriod> recent_{};  // The newest first.
  std::array<int, kLongestPeriod> repeats_{};      // Ticks in a row that matched, for each period.
  int seen_ = 0;
  int closest_ = INT_MAX;
  int no_closer_for_ = 0;
};

}  // namespace crewpilot
