// Replanning, the stuck detectors, and correcting the grid.
#include <gmock/gmock.h>

#include "tests/support/maps.h"
#include "tests/support/walker.h"

namespace crewpilot {
namespace {

using test::Walker;
using Verdict = StuckDetector::Verdict;

SharedMap hall() { return test::draw_map(std::vector<std::string>(5, "H........."), 40); }
constexpr Goal kEast{1, {{340, 92, 16, 16}}};

// The tick on which the detector first speaks, and what it says.
std::pair<int, Verdict> first_verdict(const std::function<WorldPos(int)>& position_at, int delay = 0) {
  StuckDetector detector;
  for (int tick = 0; tick < 500; ++tick) {
    const Verdict verdict = detector.check(position_at(tick), 5000 - position_at(tick).x, delay, {});
    if (verdict != Verdict::kFine) return {tick, verdict};
  }
  return {0, Verdict::kFine};
}

TEST(Stuck, FrozenCyclingAndNoCloserAreEachNoticed) {
  const auto still = [](int) { return WorldPos{}; };
  EXPECT_EQ(first_verdict(still), std::pair(8, Verdict::kFrozen));
  EXPECT_EQ(first_verdict(still, 5), std::pair(13, Verdict::kFrozen));
  for (const int period : {2, 3, 4}) {
    EXPECT_EQ(first_verdict([=](int t) {
                return WorldPos{t % period * 50, 0};
              }),
              std::pair(11 + period, Verdict::kCycling));
  }
  EXPECT_EQ(first_verdict([](int t) { return WorldPos{0, t}; }), std::pair(100, Verdict::kNoCloser));
  EXPECT_EQ(first_verdict([](int t) { return WorldPos{t / 3, 0}; }).second, Verdict::kFine);
}

TEST(Stuck, StandingAtTheGoalOrBetweenCallsIsNotStuck) {
  Walker walker(hall(), {348, 100});
  for (int tick = 0; tick < 400; ++tick) ASSERT_EQ(walker.tick(kEast).progress, Progress::kArrived);
  const Goal west{2, Region::disc({20, 100}, 4)};
  walker.pinned = true;
  for (int round = 0; round < 5; ++round) {
    for (int tick = 0; tick < 6; ++tick) ASSERT_EQ(walker.tick(west).progress, Progress::kMoving);
    walker.navigator.observe({walker.body.position});
  }
}

TEST(Stuck, DisplacesThenTriesAnotherSideThenBansTheTargetForAWhile) {
  Walker walker(hall(), {100, 100});
  for (int tick = 0; tick < 10; ++tick) walker.tick(kEast);
  walker.pinned = true;  // By other players, so no wall is learned.
  walker.look = [&] {
    walker.navigator.overlay().record_mover(to_cell(walker.body.position), walker.ticks());
  };
  std::vector<Offset> sidesteps;
  Steering last;
  while (last.progress != Progress::kGaveUp) {
    const Steering steering = walker.tick(kEast);
    if (steering.progress == Progress::kRecovering && last.progress != steering.progress)
      sidesteps.push_back(steering.direction);
    last = steering;
    ASSERT_LT(walker.ticks(), 300);
  }
  ASSERT_EQ(sidesteps.size(), 3);
  EXPECT_NE(sidesteps[0], sidesteps[1]);
  EXPECT_FALSE(walker.navigator.is_banned(2));
  for (int tick = 0; tick < 60; ++tick, walker.navigator.observe({walker.body.position})) {
    ASSERT_TRUE(walker.navigator.is_banned(kEast.id));
  }
  EXPECT_FALSE(walker.navigator.is_banned(kEast.id));

  walker.navigator.ban(7);
  EXPECT_EQ(walker.tick({7, Region::disc(walker.body.position, 30)}).progress, Progress::kArrived);
  EXPECT_FALSE(walker.navigator.is_banned(7)) << "success clears a ban";
}

TEST(Stuck, ASidestepReallyMovesItAway) {
  Walker walker(hall(), {100, 100});
  Rect{150, 0, 4, 200}.for_each([&](WorldPos p) { walker.ground.set(p, false); });
  while (walker.tick(kEast).progress != Progress::kRecovering) ASSERT_LT(walker.ticks(), 100);
  const WorldPos stuck_at = walker.body.position;
  while (walker.tick(kEast).progress == Progress::kRecovering) ASSERT_LT(walker.ticks(), 100);
  EXPECT_GE(chebyshev(walker.body.position - stuck_at), 8);
}

TEST(Stuck, SlowProgressReroutesAndOnlyTheDeadlineEndsIt) {
  // A current carries it sideways, and never any closer.
  Navigator navigator(hall());
  int tick = 0;
  for (Progress progress = Progress::kMoving; progress != Progress::kGaveUp; ++tick) {
    ASSERT_FALSE(navigator.is_banned(kEast.id));
    navigator.observe({WorldPos{100, 96 + tick % 7}});
    progress = navigator.steer(kEast).progress;
    ASSERT_NE(progress, Progress::kRecovering);
  }
  EXPECT_NEAR(tick, 240, 5);
  EXPECT_EQ(navigator.plans_made(), 3);
}

TEST(Ground, OneFailedMoveIsNotAWall) {
  Walker walker(hall(), {100, 100});
  walker.pinned = true;
  while (walker.tick(kEast).progress != Progress::kRecovering) ASSERT_LT(walker.ticks(), 100);
  walker.pinned = false;
  EXPECT_EQ(walker.walk(kEast), Progress::kArrived);
  EXPECT_TRUE(walker.navigator.overlay().empty());
}

TEST(Ground, AWallThatIsMetAgainIsLearnedAndWalkedRound) {
  for (const int delay : {0, 3}) {
    Walker walker(hall(), {100, 100}, delay);
    Rect{150, 60, 4, 80}.for_each([&](WorldPos p) { walker.ground.set(p, false); });
    EXPECT_EQ(walker.walk(kEast), Progress::kArrived);
    const Overlay& overlay = walker.navigator.overlay();
    EXPECT_EQ(std::pair(overlay.bounds().x, overlay.bounds().w), std::pair(to_cell({150, 0}).x, 1));
  }
}

TEST(Ground, WalkingThroughAWallErasesIt) {
  const SharedMap map = test::draw_map({"H.#..", "....."}, 40);
  Navigator navigator(map);
  for (int x = 70; x < 130; x += 2) navigator.observe({WorldPos{x, 20}});
  EXPECT_TRUE(navigator.terrain().line_clear({70, 20}, {130, 20}));
  EXPECT_FALSE(navigator.terrain().fits({100, 26}));
  EXPECT_FALSE(map->floor.at({100, 20})) << "the shared map is as it was";
}

TEST(Navigator, NoRouteReachesTheCallerAndBansTheGoal) {
  Walker walker(test::draw_map({"H..#..."}, 40), {20, 20});
  EXPECT_EQ(walker.walk({3, Region::disc({220, 20}, 4)}), Progress::kNoRoute);
  EXPECT_TRUE(walker.navigator.is_banned(3));
}

TEST(Navigator, ReplansOnANewGoalANewWallOrLeavingTheRouteAndNotOtherwise) {
  Walker walker(hall(), {20, 100});
  const auto plans_after = [&](const Goal& goal) {
    for (int tick = 0; tick < 10; ++tick) walker.tick(goal);
    return walker.navigator.plans_made();
  };
  const auto see_wall = [&](Rect wall) {
    cells_of(wall).for_each(
        [&](Cell c) { walker.navigator.overlay().record(c, Occupancy::kWall, Evidence::kViewport, 0); });
  };
  EXPECT_EQ(plans_after(kEast), 1);
  see_wall({250, 0, 4, 40});
  EXPECT_EQ(plans_after(kEast), 1) << "that wall is not in the way";
  see_wall({250, 80, 4, 40});
  EXPECT_EQ(plans_after(kEast), 2);
  walker.body.position.y += 17;
  EXPECT_EQ(plans_after(kEast), 3);
  EXPECT_EQ(plans_after({2, Region::disc({20, 20}, 4)}), 4);
}

TEST(Navigator, ARetreatIgnoresDanger) {
  for (const bool retreat : {false, true}) {
    Walker walker(hall(), {20, 100});
    const Region danger = Region::disc({200, 100}, 30);
    walker.dangers = {{danger, 10}};
    EXPECT_EQ(walker.walk({1, kEast.region, false, retreat}), Progress::kArrived);
    const auto is_deep_in = [&](WorldPos p) { return in_range(p, danger.core.origin(), 20); };
    EXPECT_EQ(std::ranges::any_of(walker.trail, is_deep_in), retreat);
  }
}

TEST(Navigator, ReplansForANewDangerOnlyIfItIsOnTheRoute) {
  Walker walker(hall(), {20, 100});
  const auto plans_with = [&](Danger danger) {
    walker.dangers = {danger};
    for (int tick = 0; tick < 10; ++tick) walker.tick(kEast);
    return walker.navigator.plans_made();
  };
  EXPECT_EQ(plans_with({Region::disc({250, 20}, 20), 10}), 1);
  EXPECT_EQ(plans_with({Region::disc({250, 180}, 20), 10}), 1);
  EXPECT_EQ(plans_with({Region::disc({250, 100}, 20), -5}), 1) << "a negative cost counts as none";
  EXPECT_EQ(plans_with({Region::disc({250, 100}, 20), INT_MAX}), 2);
  EXPECT_EQ(walker.walk(kEast), Progress::kArrived);
}

TEST(Navigator, ARouteServesOnlyItsOwnTarget) {
  Walker walker(hall(), {200, 100});
  walker.tick(kEast);
  for (const Goal& goal : {Goal{2, Region::disc({20, 100}, 6)}, Goal{2, Region::disc({200, 10}, 6)}}) {
    walker.tick(goal);
    EXPECT_TRUE(goal.region.contains(walker.navigator.route()->corners.back().at));
  }
}

TEST(Navigator, FollowingSomeoneIsOneTripThatReplansOnlyAsTheyMove) {
  Walker walker(hall(), {20, 100});
  Progress progress = Progress::kMoving;
  while (progress == Progress::kMoving)
    progress = walker.tick({1, Region::disc({120 + walker.ticks(), 100}, 8)}).progress;
  EXPECT_EQ(progress, Progress::kArrived);
  EXPECT_LT(walker.navigator.plans_made(), walker.ticks() / 6);
}

}  // namespace
}  // namespace crewpilot
