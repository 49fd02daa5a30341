// A confidence interval for a mean that stays valid after every value, so sampling may stop at any time.
#pragma once

#include <map>

#include "selfplay/statistics/intervals.h"

namespace crewpilot::selfplay {

// For independent values of one distribution within known bounds, the chance that the true mean is ever ruled
// out is at most `alpha`. Nothing else is assumed of the distribution.
//
// A mean is ruled out when a gambler who bets against it at its own fair odds has multiplied their money by
// 2 / alpha. If it is the true one, Ville's inequality gives that a chance of at most alpha / 2 on each side.
// This is the betting method of Waudby-Smith and Ramdas, with the money split over fixed stakes.
class ConfidenceSequence {
 public:
  ConfidenceSequence(Interval bounds, double alpha) : bounds_(bounds), alpha_(alpha) {}

  void add(double value);
  // Whether the true mean is shown to be above, or below, `mean`.
  [[nodiscard]] bool above(double mean) const { return wins(mean, bounds_.low); }
  [[nodiscard]] bool below(double mean) const { return wins(mean, bounds_.high); }
  [[nodiscard]] Estimate estimate() const;

 private:
  // `worst` is the bound at which the gambler loses the whole stake.
  [[nodiscard]] bool wins(double mean, double worst) const;

  Interval bounds_;
  double alpha_;
  std::map<double, double> counts_;  // A count for each value. Scores and wins have few distinct values.
  double count_ = 0, sum_ = 0;
};

}  // namespace crewpilot::selfplay
