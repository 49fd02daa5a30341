#include "selfplay/statistics/paired_test.h"

#include <algorithm>

namespace crewpilot::selfplay {
namespace {

// Bonferroni's split, over the two measures of each role.
double share(const TestSettings& settings, int roles) { return settings.alpha / (2 * roles); }

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames = {"undecided", "a_better", "b_better", "within_margin"};
  return kNames[static_cast<int>(verdict)];
}

void Measure::add(double of_a, double of_b) {
  a.add(of_a);
  b.add(of_b);
  difference.add(of_a - of_b);
}

Verdict Measure::verdict() const {
  if (difference.above(0)) return Verdict::kABetter;
  if (difference.below(0)) return Verdict::kBBetter;
  return difference.above(-margin_) && difference.below(margin_) ? Verdict::kWithinMargin
                                                                 : Verdict::kUndecided;
}

PairedTest::PairedTest(const TestSettings& settings, int roles, double top_score)
    : win_rate(1, settings.margin / 100, share(settings, roles)),
      score(top_score, settings.margin * std::min(1.0, top_score / 100), share(settings, roles)) {}

void PairedTest::add(SeatsOutcome a, SeatsOutcome b) {
  ++pairs;
  win_rate.add(a.won ? 1 : 0, b.won ? 1 : 0);
  score.add(a.score, b.score);
}

bool PairedTest::settled() const {
  const Verdict wins = win_rate.verdict();
  const Verdict points = score.verdict();
  const auto differs = [](Verdict v) { return v == Verdict::kABetter || v == Verdict::kBBetter; };
  return differs(wins) || differs(points) || (wins == Verdict::kWithinMargin && points == wins);
}

}  // namespace crewpilot::selfplay
