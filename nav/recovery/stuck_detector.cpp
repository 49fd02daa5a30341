#include "nav/recovery/stuck_detector.h"

namespace crewpilot {

StuckDetector::Verdict StuckDetector::check(WorldPos position, int remaining, int delay,
                                            const NavSettings& settings) {
  for (int i = 0; i < kLongestPeriod; ++i)
    repeats_[i] = i < seen_ && recent_[i] == position ? repeats_[i] + 1 : 0;
  std::shift_right(recent_.begin(), recent_.end(), 1);
  recent_[0] = position;
  ++seen_;
  no_closer_for_ = remaining < closest_ ? 0 : no_closer_for_ + 1;
  closest_ = std::min(closest_, remaining);

  const int patience = settings.frozen_ticks + delay;
  Verdict verdict = Verdict::kFine;
  if (repeats_[0] >= patience) {
    verdict = Verdict::kFrozen;
  } else if (std::ranges::max(repeats_) >= patience + kLongestPeriod) {
    verdict = Verdict::kCycling;
  } else if (no_closer_for_ >= settings.no_closer_ticks + delay) {
    verdict = Verdict::kNoCloser;
  }
  if (verdict != Verdict::kFine) *this = {};
  return verdict;
}

}  // namespace crewpilot
