#include "nav/steering/route_follower.h"

#include <gmock/gmock.h>

#include "base/random.h"
#include "nav/planning/station_distance.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/plan.h"
#include "tests/support/walker.h"

namespace crewpilot {
namespace {

using test::Walker;

constexpr Physics kSlippery{.accel = 50, .max_speed = 900, .friction_num = 200};
constexpr Physics kIcy{.accel = 120, .max_speed = 800, .friction_num = 250};

SharedMap wide_hall() { return test::draw_map(std::vector<std::string>(10, "H........."), 40); }

TEST(Steering, CoastsWhereThatStopsSoonerAndBrakesWhereThatDoes) {
  EXPECT_EQ(steer_axis({}, 50, 704, 0), 1);
  EXPECT_EQ(steer_axis({}, 3, 704, 0), 0);
  EXPECT_EQ(steer_axis({}, -20, 704, 0), 0) << "letting go sheds speed faster than reversing";
  EXPECT_EQ(steer_axis({}, -20, 100, 0), -1);
  EXPECT_EQ(steer_axis(kIcy, 3, 800, 0), -1);
}

TEST(Steering, MeasuresDelayAndPhysicsAndDoesNotOrbit) {
  for (const Physics& physics : {Physics{}, kSlippery, kIcy}) {
    for (const int delay : {0, 1, 3, 8}) {
      SCOPED_TRACE(fmt::format("accel {}, delay {}", physics.accel, delay));
      Walker walker(wide_hall(), {200, 200}, delay);
      walker.physics = physics;
      Random random(1);
      for (int trip = 0; trip < 12; ++trip) {
        const Goal goal{trip, {{random.between(60, 330), random.between(60, 330), 8, 8}}};
        const int began = walker.ticks();
        const int par = chebyshev(goal.region.gap(walker.body.position)) * 256 / physics.max_speed;
        ASSERT_EQ(walker.walk(goal), Progress::kArrived);
        if (trip < 4) continue;
        EXPECT_LT(walker.ticks() - began, par + 45 + 2 * delay);
        for (int i = 0; i < 20; ++i) walker.tick(goal);
        EXPECT_TRUE(goal.region.core.grown(physics == Physics{} ? 0 : 2).contains(walker.body.position));
      }
      EXPECT_NEAR(walker.navigator.motion().delay(), delay, physics == Physics{} ? 0 : 1);
      EXPECT_NEAR(walker.navigator.motion().physics().max_speed, physics.max_speed, 24);
    }
  }
}

TEST(Steering, TheAimSlidesAlongTheRouteAndNeverPassesAHiddenCorner) {
  const Map map = test::ground_of({"....", "###.", "###.", "###."}, 10);
  RouteFollower follower({{{{2, 8}}, {{31, 8}}, {{31, 38}}}});
  EXPECT_EQ(follower.aim({&map}, {5, 4}, 14, {}), (WorldPos{19, 8}));
  EXPECT_EQ(follower.aim({&map}, {6, 4}, 14, {}), (WorldPos{20, 8}));
  EXPECT_EQ(follower.aim({&map}, {23, 8}, 14, {}), (WorldPos{31, 8}));
  EXPECT_EQ(follower.aim({&map}, {31, 8}, 14, {}), (WorldPos{31, 22}));
}

TEST(Steering, KeepsMovingFromStartToGoal) {
  const SharedMap map = test::petrel();
  for (const Place& station : map->source.stations) {
    Walker walker(map, map->source.spawn_point(0, 8));
    const Goal goal{0, {station.area}};
    const int length = plan({map.get()}, walker.body.position, goal.region)->length();
    ASSERT_EQ(walker.walk(goal), Progress::kArrived);
    int pauses = 0;  // One can fall in a sharp turn, as one axis stops and the other starts.
    for (int tick = 5; tick < walker.ticks() - 3; ++tick)
      pauses += walker.trail[tick] == walker.trail[tick - 1] ? 1 : 0;
    EXPECT_LE(pauses, 1) << station.name;
    EXPECT_LT(walker.ticks(), length * 256 / 704 * 11 / 10 + 10) << station.name;
    EXPECT_EQ(walker.navigator.plans_made(), 1) << station.name;
  }
}

TEST(Steering, ButtonsAloneAreNotProgress) {
  const Map map = test::ground_of({"...."}, 40);
  RouteFollower follower({{{{5, 5}}, {{150, 5}}}});
  for (int tick = 0; tick < 50; ++tick) follower.aim({&map}, {10, 5}, 14, {});
  EXPECT_EQ(follower.remaining(), 140);

  Walker walker(wide_hall(), {20, 20});
  walker.pinned = true;
  EXPECT_EQ(walker.walk({0, Region::disc({60, 20}, 4)}), Progress::kGaveUp);
}

TEST(Steering, ArrivalIsTheServersOwnTest) {
  const Rect station{100, 100, 16, 16};
  const std::pair<WorldPos, bool> cases[] = {
      {{100, 100}, true}, {{115, 115}, true}, {{99, 100}, false}, {{116, 115}, false}, {{115, 116}, false}};
  for (const auto& [start, inside] : cases) {
    Walker walker(wide_hall(), start);
    EXPECT_EQ(walker.tick({0, {station}}).progress == Progress::kArrived, inside);
    EXPECT_EQ(walker.walk({0, {station}}), Progress::kArrived);
    EXPECT_TRUE(station.contains(walker.body.position));
  }
}

TEST(Steering, AGhostFliesStraightThroughWalls) {
  Walker walker(test::draw_map({"H#...", ".#...", ".#...", "....."}, 40), {20, 20});
  walker.flying = true;
  EXPECT_EQ(walker.walk({0, {{150, 12, 16, 16}}}), Progress::kArrived);
  EXPECT_THAT(walker.trail, testing::Each(testing::Field(&WorldPos::y, 20)));
  EXPECT_EQ(walker.navigator.plans_made(), 0);
}

void walk_between_random_places(const SharedMap& map) {
  const std::vector<WorldPos> floor = test::pixels_in(map->floor);
  Random random(1);
  for (int trip = 0; trip < 2000; ++trip) {
    const WorldPos start = floor[random.below(static_cast<int>(floor.size()))];
    const int station = random.below(static_cast<int>(map->approaches.size()));
    const int delay = trip % 2 == 0 ? 0 : random.below(7);
    Walker walker(map, start, delay);
    const int par = StationRanking(*map, start, false).to(station) * 256 / 704;
    const Progress end = walker.walk({0, {map->source.stations[station].area}});
    EXPECT_TRUE(end == Progress::kArrived && walker.ticks() < par * 5 / 4 + 60 &&
                walker.navigator.overlay().empty())
        << fmt::format(
               "from {}, {} to station {} with delay {}: progress {} at {}, {} after {} ticks, for a par of "
               "{}",
               start.x, start.y, station, delay, static_cast<int>(end), walker.body.position.x,
               walker.body.position.y, walker.ticks(), par);
  }
}

TEST(Steering, ReachesAnyStationFromAnywhereOnOurShip) { walk_between_random_places(test::petrel()); }

TEST(Steering, ReachesAnyStationFromAnywhereOnTheRealMaps) {
  REQUIRE_GAME_DATA();
  walk_between_random_places(test::skeld());
  walk_between_random_places(test::vanta9());
}

}  // namespace
}  // namespace crewpilot
