#include "selfplay/statistics/team_effects.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <set>

namespace crewpilot::selfplay {
namespace {

// The priors' standard deviations, in log odds. An effect of 2 turns an even game into one of 88%.
constexpr double kEffectSpread = 2;
constexpr double kAdvantageSpread = 5;
constexpr int kMostNewtonSteps = 100;
constexpr double kSettledStep = 1e-9;

// Of the log posterior, at some terms.
struct Slopes {
  cv::Mat1d gradient;
  cv::Mat1d curvature;  // The negative of the Hessian.
  cv::Mat1d scatter;    // As `curvature`, with each game's squared residual in place of its variance.
};

Slopes slopes_at(const cv::Mat1d& terms, const MatchupOutcomes& games) {
  const int size = terms.rows;
  Slopes slopes{cv::Mat1d(size, 1, 0.0), cv::Mat1d(size, size, 0.0), cv::Mat1d(size, size, 0.0)};
  for (int i = 0; i < size; ++i) {
    const double precision = std::pow(i == size - 1 ? kAdvantageSpread : kEffectSpread, -2);
    slopes.gradient(i) = -precision * terms(i);
    slopes.curvature(i, i) = slopes.scatter(i, i) = precision;
  }
  std::vector<std::pair<int, double>> signs;  // Of the terms that a matchup has.
  for (const auto& [matchup, counts] : games) {
    signs.assign(1, {size - 1, 1.0});
    for (const int player : matchup[0]) signs.emplace_back(player, 1.0);
    for (const int player : matchup[1]) signs.emplace_back(player, -1.0);
    double log_odds = 0;
    for (const auto& [i, sign] : signs) log_odds += sign * terms(i);
    const double chance = 1 / (1 + std::exp(-log_odds));
    const std::array residuals = {1 - chance, -chance, 0.5 - chance};
    double residual = 0;
    double squares = 0;
    double variance = 0;
    for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
      const auto count = static_cast<double>(counts[outcome]);
      residual += count * residuals[outcome];
      squares += count * residuals[outcome] * residuals[outcome];
      variance += count * chance * (1 - chance);
    }
    for (const auto& [i, sign] : signs) {
      slopes.gradient(i) += sign * residual;
      for (const auto& [j, other] : signs) {
        slopes.curvature(i, j) += sign * other * variance;
        slopes.scatter(i, j) += sign * other * squares;
      }
    }
  }
  return slopes;
}

std::vector<double> values_of(const cv::Mat1d& matrix) { return {matrix.begin(), matrix.end()}; }

}  // namespace

TeamEffects::TeamEffects(int players, const MatchupOutcomes& games) {
  std::set<int> played;
  for (const auto& entry : games) {
    for (const std::vector<int>& team : entry.first) played.insert(team.begin(), team.end());
  }
  played_.assign(played.begin(), played.end());

  cv::Mat1d terms(players + 1, 1, 0.0);
  Slopes slopes = slopes_at(terms, games);
  for (int i = 0; i < kMostNewtonSteps; ++i) {
    cv::Mat1d step;
    cv::solve(slopes.curvature, slopes.gradient, step, cv::DECOMP_CHOLESKY);
    const double longest = cv::norm(step, cv::NORM_INF);
    if (longest < kSettledStep) break;
    // Far from the answer, a whole step can overshoot.
    cv::scaleAdd(step, 1 / std::max(1.0, longest), terms, terms);
    slopes = slopes_at(terms, games);
  }
  cv::Mat1d inverse;
  cv::invert(slopes.curvature, inverse, cv::DECOMP_CHOLESKY);
  terms_ = values_of(terms);
  covariances_ = {values_of(inverse), values_of(cv::Mat1d(inverse * slopes.scatter * inverse))};
}

TeamEffects::Contrast TeamEffects::contrast(const std::map<int, double>& weights) const {
  Contrast sum;
  for (const auto& [i, weight] : weights) sum.value += weight * terms_[i];
  for (const std::vector<double>& covariance : covariances_) {
    double variance = 0;
    for (const auto& [i, weight] : weights) {
      for (const auto& [j, other] : weights) variance += weight * other * covariance[i * terms_.size() + j];
    }
    sum.error = std::max(sum.error, std::sqrt(std::max(variance, 0.0)));
  }
  return sum;
}

Estimate TeamEffects::effect(int player) const {
  if (!std::ranges::binary_search(played_, player)) return {};
  std::map<int, double> weights;
  for (const int other : played_) weights[other] = -1 / static_cast<double>(played_.size());
  weights[player] += 1;
  const Contrast own = contrast(weights);
  const double reach = normal_reach(0.05) * own.error;
  return {own.value, Interval{own.value - reach, own.value + reach}};
}

double TeamEffects::lead(int a, int b) const {
  if (a == b || !std::ranges::binary_search(played_, a) || !std::ranges::binary_search(played_, b)) return 0;
  const Contrast difference = contrast({{a, 1.0}, {b, -1.0}});
  return difference.value / difference.error;
}

}  // namespace crewpilot::selfplay
