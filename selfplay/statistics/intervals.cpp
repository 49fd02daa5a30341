#include "selfplay/statistics/intervals.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace crewpilot::selfplay {

Estimate estimate_rate(std::int64_t hits, std::int64_t tries) {
  if (tries == 0) return {};
  constexpr double kZ = 1.959963984540054;
  const auto n = static_cast<double>(tries);
  const double rate = static_cast<double>(hits) / n;
  const double centre = (rate * n + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach = kZ * std::sqrt(rate * (1 - rate) * n + kZ * kZ / 4) / (n + kZ * kZ);
  return {rate, Interval{hits == 0 ? 0 : centre - reach, hits == tries ? 1 : centre + reach}};
}

void Sample::add(double value, Interval possible) {
  possible_ = {std::min({possible_.low, possible.low, value}),
               std::max({possible_.high, possible.high, value})};
  const double surprise = value - mean_;
  mean_ += surprise / ++count_;
  squares_ += surprise * (value - mean_);
}

Estimate Sample::estimate() const {
  if (count_ < 2) return {count_ > 0 ? std::optional(mean_) : std::nullopt};
  const double reach =
      quantile(boost::math::students_t(count_ - 1), 0.975) * std::sqrt(squares_ / (count_ - 1) / count_);
  return {mean_, Interval{std::max(mean_ - reach, possible_.low), std::min(mean_ + reach, possible_.high)}};
}

}  // namespace crewpilot::selfplay
