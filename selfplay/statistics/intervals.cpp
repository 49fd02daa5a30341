#include "selfplay/statistics/intervals.h"

#include <algorithm>
#include <array>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace crewpilot::selfplay {
namespace {

// The fractions of the gambler's money to bet. The best is near effect / variance, so they range widely.
constexpr std::array kStakes = {0.95, 0.75, 0.5, 0.3, 0.17, 0.09, 0.04, 0.015};
constexpr int kBisections = 40;

}  // namespace

double normal_reach(double alpha) { return quantile(complement(boost::math::normal(), alpha / 2)); }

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

void ConfidenceSequence::add(double value) {
  value = std::clamp(value, bounds_.low, bounds_.high);
  ++counts_[value];
  ++count_;
  sum_ += value;
}

bool ConfidenceSequence::wins(double mean, double worst) const {
  // No stake can gain unless the sample mean is on the side that the gambler bets on.
  if (count_ == 0 || (sum_ / count_ - mean) * (mean - worst) <= 0) return false;
  double money = 0;
  for (const double stake : kStakes) {
    double log_growth = 0;
    for (const auto& [value, count] : counts_)
      log_growth += count * std::log1p(stake * (value - mean) / (mean - worst));
    money += std::exp(log_growth) / kStakes.size();
  }
  return money >= 2 / alpha_;
}

Estimate ConfidenceSequence::estimate() const {
  if (count_ == 0) return {};
  const double mean = sum_ / count_;
  // Winnings grow with a candidate mean's distance from the sample's, so bisection finds each edge.
  const auto edge = [&](double bound) {
    double outside = bound;
    double inside = mean;
    for (int i = 0; i < kBisections; ++i) {
      const double middle = (outside + inside) / 2;
      (wins(middle, bound) ? outside : inside) = middle;
    }
    return outside;
  };
  return {mean, Interval{edge(bounds_.low), edge(bounds_.high)}};
}

}  // namespace crewpilot::selfplay
