// Bots with no map, on ships of odd colours, sizes and shapes.
#include <gtest/gtest.h>

#include "maps/builtin/builtin.h"
#include "nav/baking/bake.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/scrimmage.h"
#include "tests/support/ships.h"

namespace crewpilot::among_them {
namespace {
using test::random_rooms;
using test::scaled;
using test::with_floor;
using test::with_palette;

// How long a solo game takes, or nothing if it takes more than `most_ticks`.
std::optional<int> ticks_to_finish(const SharedMap& ship, const SharedMap& bot_map, const std::string& config,
                                   int most_ticks) {
  test::Scrimmage s({ship, config, 0, bot_map});
  s.until([&] { return s.state().outcome.has_value(); }, most_ticks);
  return s.state().outcome == Outcome::kCrew ? std::optional(s.state().tick) : std::nullopt;
}

SharedMap art_of(const MapSource& ship) { return std::make_shared<const Map>(art_only(ship.art)); }

bool finishes_unmapped(const MapSource& ship, const std::string& config, int most_ticks) {
  const auto baked = std::make_shared<const Map>(bake_layers(ship).value());
  return ticks_to_finish(baked, art_of(ship), config, most_ticks).has_value();
}

TEST(OddShips, LeavesARoomWhoseOnlyWayOutIsOverADarkFloor) {
  for (const Color floor : std::array<Color, 4>{0, 5, 9, 12}) {
    MapSource ship = test::draw_source({"########################",  //
                                        "#.......########.......#",  //
                                        "#.......########...T...#",  //
                                        "#...H...########.......#",  //
                                        "#.......########.......#",  //
                                        "#......._______________#",  //
                                        "#......._______________#",  //
                                        "#.......########.......#",  //
                                        "########################"},
                                       16);
    Rect{128, 80, 240, 32}.for_each([&](WorldPos p) { ship.picture.at(p) = floor; });
    EXPECT_TRUE(finishes_unmapped(ship, R"("seed": 1)", 1200)) << int{floor};
  }
}

TEST(OddShips, DoesItsTasksOnABlackFloor) {
  for (const int patch : {0, 48})
    EXPECT_TRUE(finishes_unmapped(with_floor(builtin_ship(), 0, patch), R"("seed": 2)", 2200)) << patch;
}

TEST(OddShips, DoesItsTasksWithTheColorsShuffled) {
  EXPECT_TRUE(finishes_unmapped(with_palette(builtin_ship(), 3), R"("seed": 2)", 2400));
}

TEST(OddShips, DoesItsTasksOnAShipOfNineTimesTheArea) {
  EXPECT_TRUE(finishes_unmapped(scaled(builtin_ship(), 3), R"("seed": 1, "tasksPerPlayer": 4)", 3500));
}

TEST(OddShips, FindsATaskInTheFarCornerOfFourShipsJoinedTogether) {
  const MapSource ship = test::tiled_petrel(2, 2);
  const std::string config = fmt::format(R"("slots": [{{"tasks": [{}]}}])", ship.stations.size() - 3);
  EXPECT_TRUE(finishes_unmapped(ship, config, 3000));
}

TEST(OddShips, CrossesTheLongestShipThatThereCanBe) {
  EXPECT_TRUE(finishes_unmapped(random_rooms(8, 1, 512, 1), R"("slots": [{"tasks": [7]}])", 1800));
}

TEST(OddShips, SetsOutAtOnceFromAFloorWithNothingOnIt) {
  std::vector<std::string> rows(25, "#" + std::string(23, '_') + "#");
  rows.front() = rows.back() = std::string(25, '#');
  rows[2][2] = 'T';
  MapSource ship = test::draw_source(rows, 16);
  ship.home = {240, 240};
  EXPECT_TRUE(finishes_unmapped(ship, R"("seed": 1)", 220));
}

TEST(OddShips, WorksAtALargeStationWhoseTopIsOutOfReach) {
  MapSource ship = test::draw_source({"############",  //
                                      "#.....oooo.#",  //
                                      "#.....oooo.#",  //
                                      "#..........#",  //
                                      "#..H.......#",  //
                                      "#..........#",  //
                                      "############"},
                                     16);
  ship.stations = {{"Task", {104, 20, 48, 48}}};
  EXPECT_TRUE(finishes_unmapped(ship, R"("seed": 1)", 600));
}

// It prints the figures of docs/unmapped.md, which takes minutes.
TEST(OddShips, DISABLED_Figures) {
  REQUIRE_GAME_DATA();
  const MapSource petrel = builtin_ship();
  const MapSource& skeld = test::skeld()->source;
  const MapSource& vanta9 = test::vanta9()->source;
  const struct {
    std::string_view name;
    MapSource ship;
    int games;
  } trials[] = {
      {"Skeld", skeld, 12},
      {"Vanta9", vanta9, 8},
      {"Petrel", petrel, 12},
      {"Skeld, black floor", with_floor(skeld, 0), 3},
      {"Vanta9, black floor", with_floor(vanta9, 0), 3},
      {"Petrel, black patches", with_floor(petrel, 0, 48), 3},
      {"Petrel, navy floor", with_floor(petrel, 12), 2},
      {"Skeld, shuffled colours", with_palette(skeld, 11), 2},
      {"Vanta9, shuffled colours", with_palette(vanta9, 12), 2},
      {"Petrel, shuffled colours", with_palette(petrel, 13), 2},
      {"Skeld, scaled", scaled(skeld, 3), 3},
      {"Vanta9, scaled", scaled(vanta9, 3), 2},
      {"Petrel, scaled", scaled(petrel, 3), 2},
      {"Petrel, tiled", test::tiled_petrel(3, 3), 2},
      {"40 rooms", random_rooms(8, 5, 336, 2), 2},
  };
  for (const auto& trial : trials) {
    const auto ship = std::make_shared<const Map>(bake(trial.ship).value());
    fmt::print("{}, in ticks with a map and without:", trial.name);
    for (int game = 0; game < trial.games; ++game) {
      const std::string config = fmt::format(R"("seed": {})", 8001 + game);
      fmt::print(" {}/{}", ticks_to_finish(ship, ship, config, 10'000).value_or(-1),
                 ticks_to_finish(ship, art_of(trial.ship), config, 10'000).value_or(-1));
    }
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace crewpilot::among_them
