// The stations' distance fields, the best tour, and the racing line.
#include <gtest/gtest.h>

#include <deque>

#include "maps/packs/pack.h"
#include "nav/baking/map_loader.h"
#include "nav/planning/tour.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/walker.h"

namespace crewpilot {
namespace {

// The obvious search.
std::vector<int> plain_distances(const Bitmap& floor, Rect from) {
  std::vector<int> distances(std::size_t{1} * floor.width() * floor.height(), StationFields::kFar);
  std::deque<WorldPos> open;
  const auto reach = [&](WorldPos p, int distance) {
    if (!floor.at(p) || distances[p.y * floor.width() + p.x] != StationFields::kFar) return;
    distances[p.y * floor.width() + p.x] = distance;
    open.push_back(p);
  };
  from.for_each([&](WorldPos p) { reach(p, 0); });
  for (; !open.empty(); open.pop_front()) {
    const WorldPos p = open.front();
    for (const Offset step : kCompass) reach(p + step, distances[p.y * floor.width() + p.x] + 1);
  }
  return distances;
}

TEST(StationFields, AgreeWithAPlainSearchAndBoundEveryWalk) {
  for (int seed = 0; seed < 20; ++seed) {
    const Bitmap floor = test::random_floor(90, 30, seed);
    const std::vector<Place> stations = {{"", {5, 5, 9, 9}}, {"", {60, 70, 16, 16}}};
    const auto fields = StationFields::of(floor, stations);
    const std::vector<WorldPos> pixels = test::pixels_in(floor);
    const WorldPos other = pixels[pixels.size() / 2];
    const std::vector<int> to_station = plain_distances(floor, stations[1].area);
    const std::vector<int> to_other = plain_distances(floor, Rect::around(other, 0));
    for (const WorldPos p : pixels) {
      ASSERT_EQ(fields->to(1).at(p), to_station[p.y * 90 + p.x]);
      ASSERT_LE(fields->at_least(p, other), to_other[p.y * 90 + p.x]);
    }
    EXPECT_EQ(fields->to(0).at({-1, 3}), StationFields::kFar);
  }
}

TEST(Tour, GoesToTheFartherStationFirstWhenThatIsShorterInAll) {
  const SharedMap map = test::draw_map({"T......H...T..............T"}, 16);
  for (const bool flying : {false, true}) {
    const std::vector<Tour> tours = best_tours(*map, {120, 8}, flying, std::array{0, 1, 2});
    EXPECT_EQ(tours[0].length, 105 + 401);
    EXPECT_EQ(tours[0].second, 1);
    EXPECT_GT(tours[1].length, tours[0].length);
  }
}

TEST(LookaheadController, LosesLittleMoreThanItsStandingStartOnAnyWalk) {
  const SharedMap map = test::petrel();
  const std::vector<WorldPos> floor = test::pixels_in(map->floor);
  Random random(3);
  double lost = 0;
  const int count = static_cast<int>(map->source.stations.size());
  for (int station = 0; station < count; ++station) {
    test::Walker walker(map, floor[random.below(static_cast<int>(floor.size()))], station % 2 == 0 ? 0 : 3);
    const double par = map->fields->to(station).at(walker.body.position) * 256.0 / 704;
    ASSERT_EQ(walker.walk({.id = 1, .region = {map->source.stations[station].area}, .station = station}),
              Progress::kArrived);
    if (station % 2 == 0) lost += walker.ticks() - par;
  }
  EXPECT_LT(lost / (count / 2.0), 8)
      << "reaching top speed alone costs 4 ticks, and arriving is counted as 1";
}

TEST(LookaheadController, TouchesAStationOnTheSideOfTheNext) {
  const SharedMap map = test::draw_map(
      {"........T", ".........", ".........", "H.......T", ".........", ".........", "........T"}, 16);
  for (const int next : {0, 2}) {
    test::Walker walker(map, {8, 56});
    walker.walk({.id = 1, .region = {map->source.stations[1].area}, .station = 1, .next_station = next});
    EXPECT_GT((walker.body.position.y - 56) * (next - 1), 2);
  }
}

TEST(StationFields, ComeWithAMapFromAPackToo) {
  const test::TempDir folder;
  const Map map = *load_map(folder.write("ship.pack", encode_pack(*test::petrel())), MapCache()).value();
  ASSERT_NE(map.fields, nullptr);
  EXPECT_EQ(map.fields->to(3).at(map.graph.point(0)), test::petrel()->fields->to(3).at(map.graph.point(0)));
}

}  // namespace
}  // namespace crewpilot
