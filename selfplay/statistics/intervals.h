// Confidence intervals for a sample of fixed size. To stop early, use confidence_sequence.h.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace crewpilot::selfplay {

struct Interval {
  double low = 0, high = 0;
};

struct Estimate {
  std::optional<double> mean;        // None for an empty sample.
  std::optional<Interval> interval;  // None for one that is too small.
};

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

}  // namespace crewpilot::selfplay
