// Whether A or B does better in one role, from pairs of games with the same deal.
#pragma once

#include <string_view>

#include "selfplay/statistics/intervals.h"

namespace crewpilot::selfplay {

// How the seats under test did in one game.
struct SeatsOutcome {
  bool won = false;
  double score = 0;  // The mean of their scores.
};

struct TestSettings {
  double alpha = 0.05;  // The chance of any wrong verdict, over all roles and measures.
  double margin = 5;    // Smaller differences do not matter. In points of score, or percentage points.
};

enum class Verdict { kUndecided, kABetter, kBBetter, kWithinMargin };
std::string_view name_of(Verdict verdict);

// The win rate or the score.
class Measure {
 public:
  Measure(double most, double margin, double alpha)
      : a({0, most}, alpha), b({0, most}, alpha), difference({-most, most}, alpha), margin_(margin) {}

  void add(double of_a, double of_b);
  [[nodiscard]] Verdict verdict() const;

  ConfidenceSequence a, b, difference;

 private:
  double margin_;
};

class PairedTest {
 public:
  // `alpha` is shared among `roles` such tests. The score's margin shrinks if `top_score` is below 100.
  PairedTest(const TestSettings& settings, int roles, double top_score);

  void add(SeatsOutcome a, SeatsOutcome b);
  // Either measure shows a difference, or both are within the margin.
  [[nodiscard]] bool settled() const;

  std::int64_t pairs = 0;
  Measure win_rate, score;
};

}  // namespace crewpilot::selfplay
