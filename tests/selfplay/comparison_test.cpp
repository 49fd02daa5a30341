// The statistics, on made-up streams and on real games.
#include "selfplay/comparison.h"

#include <gtest/gtest.h>
#include <iostream>

#include "tests/support/batches.h"
#include "tests/support/maps.h"

namespace crewpilot::selfplay {
namespace {

using among_them::Role;

TEST(Statistics, IntervalsAgreeWithTheTextbook) {
  const Interval wilson = estimate_rate(8, 10).interval.value();
  EXPECT_NEAR(wilson.low, 0.4902, 1e-4);
  EXPECT_NEAR(wilson.high, 0.9433, 1e-4);
  Sample sample;
  sample.add(1);
  EXPECT_FALSE(sample.estimate().interval);
  for (const double value : {2, 3, 4, 5}) sample.add(value);
  EXPECT_NEAR(sample.estimate().interval.value().high, 3 + 2.7764 * 0.70711, 1e-3);
}

TEST(ConfidenceSequence, KeepsTheTrueMeanAtEveryLookThoughTheValuesAreLopsided) {
  constexpr int kStreams = 400;
  constexpr double kAlpha = 0.2;
  for (const int percent : {2, 50, 90}) {
    Random random(percent);
    int misses = 0;
    for (int stream = 0; stream < kStreams; ++stream) {
      ConfidenceSequence sequence({0, 1}, kAlpha);
      bool missed = false;
      for (int i = 0; i < 500 && !missed; ++i) {
        sequence.add(random.below(100) < percent ? 1 : 0);
        missed = sequence.above(percent / 100.0) || sequence.below(percent / 100.0);
      }
      misses += missed ? 1 : 0;
    }
    EXPECT_LE(misses, kAlpha * kStreams) << percent;
    EXPECT_GT(misses, 0) << percent;
  }
}

TEST(ConfidenceSequence, ItsIntervalIsWhatItHasNotRuledOut) {
  ConfidenceSequence sequence({-10, 10}, 0.05);
  for (int i = 0; i < 300; ++i) sequence.add(i % 3 == 0 ? -3 : 6);
  const auto [low, high] = sequence.estimate().interval.value();
  EXPECT_EQ(sequence.estimate().mean, 3);
  EXPECT_TRUE(sequence.above(low - 0.01) && sequence.below(high + 0.01));
  EXPECT_FALSE(sequence.above(low + 0.01) || sequence.below(high - 0.01));
  EXPECT_LT(high - low, 2);
}

struct Verdicts {
  int a_better = 0, b_better = 0;  // Comparisons with any such verdict.
  std::int64_t pairs = 0;
};

// Whole comparisons of two roles, looked at after every pair. The chances of winning are in percent.
Verdicts simulate(int comparisons, int a_wins, int b_wins) {
  Random random(1);
  const auto showing = [&](int percent) {
    const bool won = random.below(100) < percent;
    return SeatsOutcome{won, (won ? 100.0 : 0.0) + 10 * random.below(2)};
  };
  Verdicts all;
  for (int i = 0; i < comparisons; ++i) {
    std::array<bool, 4> seen{};
    for (int role = 0; role < 2; ++role) {
      PairedTest test({}, 2, 160);
      while (test.pairs < 1000 && !test.settled()) test.add(showing(a_wins), showing(b_wins));
      seen[static_cast<int>(test.win_rate.verdict())] = seen[static_cast<int>(test.score.verdict())] = true;
      all.pairs += test.pairs;
    }
    all.a_better += seen[static_cast<int>(Verdict::kABetter)] ? 1 : 0;
    all.b_better += seen[static_cast<int>(Verdict::kBBetter)] ? 1 : 0;
  }
  std::cout << fmt::format(
      "{}% against {}%: of {} comparisons, A better in {} and B in {}; {} pairs a role\n", a_wins, b_wins,
      comparisons, all.a_better, all.b_better, all.pairs / (2L * comparisons));
  return all;
}

TEST(PairedTest, EqualSidesDifferNoMoreOftenThanStated) {
  constexpr int kComparisons = 400;
  for (const int percent : {50, 90}) {
    const Verdicts verdicts = simulate(kComparisons, percent, percent);
    EXPECT_LE(verdicts.a_better + verdicts.b_better, TestSettings().alpha * kComparisons);
  }
}

TEST(PairedTest, FindsTheBetterSideAndStopsSoonerTheClearerItIs) {
  const Verdicts slight = simulate(100, 50, 60);
  const Verdicts clear = simulate(100, 50, 30);
  EXPECT_GE(slight.b_better, 90);
  EXPECT_EQ(clear.a_better, 100);
  EXPECT_EQ(slight.a_better + clear.b_better, 0);
  EXPECT_LT(clear.pairs, slight.pairs / 2);
}

TEST(PairedTest, SidesThatNeverDifferEndWithinTheMargin) {
  PairedTest test({}, 2, 108);
  while (test.pairs < 1000 && !test.settled()) test.add({true, 105}, {true, 105});
  EXPECT_LT(test.pairs, 200);
  EXPECT_EQ(test.score.verdict(), Verdict::kWithinMargin);
}

ComparisonPlan plan_of(const std::string& a, const std::string& b, Role role) {
  const selfplay::Setup field = test::setup_of(test::petrel(), test::kQuickGame);
  return {.field = field,
          .sides = {field.load_contestant(a).value(), field.load_contestant(b).value()},
          .roles = {role},
          .most_pairs = 150};
}

PairedTest played(const ComparisonPlan& plan, int jobs = 1) {
  Comparison comparison(plan);
  Batch batch = comparison.batch();
  batch.jobs = jobs;
  EXPECT_TRUE(play_batch(batch));
  return comparison.roles().at(0).test;
}

TEST(Comparison, FindsIdleWeakerAfterTheSamePairsOnAnyNumberOfJobs) {
  const ComparisonPlan plan = plan_of("idle", "default", Role::kImposter);
  const PairedTest alone = played(plan);
  EXPECT_EQ(alone.score.verdict(), Verdict::kBBetter);
  EXPECT_LT(alone.pairs, plan.most_pairs);
  const PairedTest together = played(plan, 3);
  EXPECT_EQ(together.pairs, alone.pairs);
  EXPECT_EQ(together.score.difference.estimate().mean, alone.score.difference.estimate().mean);
}

TEST(Comparison, FindsOneWorseSetting) {
  const PairedTest test = played(plan_of("default", R"({"assumed": {"killRange": 4}})", Role::kImposter));
  EXPECT_TRUE(test.score.verdict() == Verdict::kABetter || test.win_rate.verdict() == Verdict::kABetter);
}

TEST(Comparison, APolicyIsNoBetterThanItselfWithOtherLuck) {
  ComparisonPlan plan = plan_of("default", "default", Role::kImposter);
  plan.field.link = {.jitter = 2, .drop = 0.05};
  plan.independent = true;
  bool has_differed = false;  // Any one run may happen to end level.
  for (const int pairs : {5, 10, 20}) {
    plan.most_pairs = pairs;
    const PairedTest test = played(plan);
    has_differed = has_differed || test.score.difference.estimate().mean != 0;
    EXPECT_FALSE(test.settled());
  }
  EXPECT_TRUE(has_differed);
}

TEST(Comparison, PlaysASharedGameOnceAndScoresOnlyTheSeatUnderTest) {
  ComparisonPlan plan = plan_of("idle", "default", Role::kCrew);
  plan.roles.emplace_back(Role::kImposter);
  plan.one_seat = true;
  plan.most_pairs = 3;
  Comparison comparison(plan);
  const Batch batch = comparison.batch();
  EXPECT_EQ(batch.games, 3 * 3);
  ASSERT_TRUE(play_batch(batch));
  // An idle seat gets no points but those of a win.
  for (const RoleComparison& role : comparison.roles()) {
    EXPECT_EQ(role.test.pairs, 3);
    EXPECT_DOUBLE_EQ(role.test.score.a.estimate().mean.value(),
                     100 * role.test.win_rate.a.estimate().mean.value());
  }
}

}  // namespace
}  // namespace crewpilot::selfplay
