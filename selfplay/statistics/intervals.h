// Confidence intervals: for a sample of fixed size, and one that stays valid whenever sampling stops.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>

namespace crewpilot::selfplay {

struct Interval {
  double low = 0, high = 0;
};

struct Estimate {
  std::optional<double> mean;        // None for an empty sample.
  std::optional<Interval> interval;  // None for one that is too small.
};

// The number of standard deviations that a normal value exceeds, on either side, with the chance `alpha`.
double normal_reach(double alpha);

// With Wilson's 95% interval.
Estimate estimate_rate(std::int64_t hits, std::int64_t tries);

// Welford's running mean and variance.
class Sample {
 public:
  // `possible` is the range that the value could have had.
  void add(double value, Interval possible = {-HUGE_VAL, HUGE_VAL});
  // The mean, with Student's 95% interval clipped to the possible range.
  [[nodiscard]] Estimate estimate() const;

 private:
  double count_ = 0, mean_ = 0, squares_ = 0;
  Interval possible_{HUGE_VAL, -HUGE_VAL};
};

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
