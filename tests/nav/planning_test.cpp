#include "nav/planning/graph_planner.h"

#include <gmock/gmock.h>

#include "nav/baking/bake.h"
#include "nav/planning/graph_search.h"
#include "nav/planning/simplify.h"
#include "nav/planning/station_distance.h"
#include "nav/planning/tour.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/plan.h"
#include "tests/support/stage.h"

namespace crewpilot {
namespace {

using testing::ElementsAre;

Region point(WorldPos p) { return Region::disc(p, 0); }

bool is_walkable(const Terrain& terrain, const Route& route) {
  return std::ranges::adjacent_find(route.corners, [&](Route::Corner a, Route::Corner b) {
           return !b.jump && !terrain.line_clear(a.at, b.at);
         }) == route.corners.end();
}

// Two ways round a block, of which the north is shorter, and a vent that goes only east.
SharedMap ring() {
  return test::draw_map({"############",  //
                         "#..........#",  //
                         "#H1######.T#",  //
                         "#..######..#",  //
                         "#T.######..#",  //
                         "#..........#",  //
                         "############"},
                        20);
}

void expect_proof_holds(const Map& map) {
  const Terrain terrain{&map};
  int blind = 0;
  for (const WorldPos p : test::pixels_in(map.floor))
    blind += waypoints_in_sight(map.graph, terrain, p, 1).empty() ? 1 : 0;
  EXPECT_EQ(blind, 0);
  for (const Place& station : map.source.stations) {
    const Plan route = plan(terrain, map.source.spawn_point(0, 1), {station.area});
    ASSERT_TRUE(route) << station.name;
    EXPECT_TRUE(station.area.contains(route->corners.back().at) && is_walkable(terrain, *route))
        << station.name;
  }
}

TEST(Bake, EveryFloorPixelSeesAWaypointAndEveryStationIsReachable) { expect_proof_holds(*test::petrel()); }

TEST(Bake, HoldsOnTheRealMaps) {
  REQUIRE_GAME_DATA();
  expect_proof_holds(*test::skeld());
  expect_proof_holds(*test::vanta9());
}

TEST(Bake, WarnsOfAStationThatCannotBeReached) {
  const Map map = bake(test::draw_source({"#########", "#.HT..#T#", "#########"}, 16)).value();
  EXPECT_THAT(map_warnings(map),
              testing::ElementsAre(testing::HasSubstr("task 1 (\"Task\" at 112, 16) cannot be reached")));
}

TEST(Plan, TheGridFindsTheDetourWhereANewWallCrossesTheGraph) {
  const SharedMap map = test::draw_map({"##########", "#H......T#", "##########"}, 24);
  Overlay overlay;
  cells_of({120, 24, 4, 20}).for_each([&](Cell c) {
    overlay.record(c, Occupancy::kWall, Evidence::kViewport, 0);
  });
  const Terrain terrain{map.get(), &overlay};
  const Route route = plan(terrain, {30, 30}, {map->source.stations[0].area}).value();
  EXPECT_TRUE(is_walkable(terrain, route));
  EXPECT_LT(route.length(), 175);
}

TEST(Simplify, SplitsWhatIsTooFarOffTooLongOrThroughAWall) {
  const auto along_row = [](int length, int bump_at, int bump) {
    std::vector<WorldPos> path;
    for (int x = 0; x <= length; ++x) path.push_back({x, std::max(0, bump - magnitude(x - bump_at))});
    return path;
  };
  Bitmap floor = Bitmap::from(64, 8, [](WorldPos) { return true; });
  const Map open = test::ground_of(floor);
  floor.set({10, 0}, false);
  const Map with_wall = test::ground_of(floor);
  using P = WorldPos;
  EXPECT_THAT(simplify(along_row(20, 10, 1), {&open}, {}), ElementsAre(P{0, 0}, P{20, 0}));
  EXPECT_THAT(simplify(along_row(20, 10, 1), {&with_wall}, {}), ElementsAre(P{0, 0}, P{10, 1}, P{20, 0}));
  EXPECT_THAT(simplify(along_row(40, 0, 0), {&open}, {}), ElementsAre(P{0, 0}, P{20, 0}, P{40, 0}));
  EXPECT_THAT(simplify(along_row(32, 3, 3), {&open}, {}), ElementsAre(P{0, 0}, P{3, 3}, P{6, 0}, P{32, 0}))
      << "the worst point comes before the middle";
}

TEST(Plan, AGapThatTheGridClosesIsStillPassable) {
  const Map map = test::ground_of({"....##....",  //
                                   "....##....",  //
                                   "....##....",  //
                                   "..........",  //
                                   "....##....",  //
                                   "....##...."});
  ASSERT_EQ(map.grid.at({2, 1}), Occupancy::kWall);
  EXPECT_TRUE(is_walkable({&map}, plan({&map}, {0, 0}, point({9, 0})).value()));
}

TEST(Plan, RivalStartOrGoalIsOnePixelInsideAWall) {
  const SharedMap map = ring();
  const Route route = plan({map.get()}, {19, 50}, point({220, 50})).value();
  EXPECT_EQ(route.corners.front().at, (WorldPos{20, 50}));
  EXPECT_EQ(route.corners.back().at, (WorldPos{219, 50}));
  EXPECT_TRUE(is_walkable({map.get()}, route));
}

TEST(Plan, JoinsTheGraphBySightAndNotByDistance) {
  Map map = test::ground_of({"....#....", "....#....", "....#....", "........."}, 4);
  const int behind_wall = map.graph.add({21, 2});
  const int in_sight = map.graph.add({12, 14});
  map.graph.connect(in_sight, map.graph.add({22, 14}));
  map.graph.connect(behind_wall, map.graph.add({22, 14}));
  EXPECT_THAT(waypoints_in_sight(map.graph, {&map}, {15, 2}, 1), ElementsAre(in_sight));
  EXPECT_TRUE(is_walkable({&map}, plan({&map}, {15, 2}, point({30, 2})).value()));
}

TEST(Plan, SaysWhyThereIsNoRoute) {
  const std::pair<const char*, PlanError> cases[] = {
      {"#..", PlanError::kStartBlocked}, {"..#", PlanError::kGoalBlocked}, {".#.", PlanError::kUnreachable}};
  for (const auto& [row, want] : cases) {
    const Map map = test::ground_of({row}, 24);
    EXPECT_EQ(plan({&map}, {5, 12}, point({66, 12})).error(), want) << row;
  }
}

TEST(StationRanking, BakedDistancesRankAsSearchesWouldAndGiveTheBestTour) {
  const Map& map = *test::petrel();
  const WorldPos from = map.source.spawn_point(3, 8);
  const StationRanking ranking(map, from, false);
  for (int station = 0; station < std::ssize(map.approaches); ++station) {
    const int walked = plan({&map}, from, point(map.graph.point(map.approaches[station].node)))->length();
    EXPECT_LE(magnitude(ranking.to(station) - walked), 8 + walked / 12) << station;
  }
  std::vector<int> order = {1, 7, 12, 20, 33, 40};
  int one_way = INT_MAX;
  do {
    int length = ranking.to(order[0]);
    for (std::size_t i = 1; i < order.size(); ++i) length += ranking.between(order[i - 1], order[i]);
    one_way = std::min(one_way, length);
  } while (std::ranges::next_permutation(order).found);
  Map plain = map;
  plain.fields.reset();
  EXPECT_EQ(std::ranges::min(best_tours(plain, from, false, order), {}, &Tour::length).length, one_way);
}

TEST(Plan, DangerBendsARouteButNeverClosesTheOnlyOne) {
  const SharedMap map = ring();
  const auto goes_north = [&](std::vector<Danger> dangers) {
    const Route route = plan({map.get(), nullptr, {}, dangers}, {30, 55}, point({205, 55})).value();
    return std::ranges::any_of(route.corners, [](Route::Corner c) { return c.at.y < 40; });
  };
  const Danger north{Region::disc({120, 30}, 25), 10};
  const Danger south{Region::disc({120, 110}, 25), 10};
  EXPECT_TRUE(goes_north({}));
  EXPECT_FALSE(goes_north({north}));
  EXPECT_TRUE(goes_north({north, south}));
}

TEST(Plan, SearchKeepsToItsBudgetAndResumes) {
  const Map map = test::ground_of({"..#..", "..#..", "..#..", "....."}, 20);
  GraphPlanner planner({.search_budget = 50});
  planner.begin({&map}, {10, 10}, point({90, 10}), false);
  Overlay overlay;
  int ticks = 1;
  std::optional<Plan> result;
  while (!(result = planner.advance({&map}, overlay))) ++ticks;
  EXPECT_GT(ticks, 5);
  EXPECT_EQ(result->value().corners, plan({&map}, {10, 10}, point({90, 10}))->corners);
}

TEST(Plan, VentsAreForImpostersAndKeepTheirDirection) {
  // Vent 1 leads to 2, 2 to 3, and 3 to 1.
  const SharedMap map =
      test::draw_map({"1H.........", "##########.", "2..........", ".##########", "..........3"}, 20);
  const auto jumps = [&](WorldPos from, WorldPos to, bool allowed) {
    return std::ranges::count(plan({map.get()}, from, point(to), allowed)->corners, true,
                              &Route::Corner::jump);
  };
  EXPECT_EQ(jumps({30, 10}, {30, 50}, false), 0);
  EXPECT_EQ(jumps({30, 10}, {30, 50}, true), 1);
  EXPECT_EQ(jumps({30, 50}, {30, 10}, true), 2);
}

TEST(Bake, LeavesOutTheVentThatLetsOutBeyondTheHull) {
  REQUIRE_GAME_DATA();
  const Map& map = *test::skeld();
  int jumps = 0;
  for (int node = 0; node < map.graph.size(); ++node) {
    EXPECT_TRUE(map.floor.at(map.graph.point(node)));
    jumps += static_cast<int>(std::ranges::count(map.graph.edges(node), true, &WaypointGraph::Edge::jump));
  }
  EXPECT_THAT(jumps, testing::AllOf(testing::Ge(10), testing::Le(13)));
}

}  // namespace
}  // namespace crewpilot
