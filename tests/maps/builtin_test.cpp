// That our own ship is a sound level. Whoever moves a wall or a table learns here what it broke.
#include "maps/builtin/builtin.h"

#include <gmock/gmock.h>

#include <cctype>
#include <set>
#include <unordered_set>

#include "base/random.h"
#include "game/among_them/layout.h"
#include "game/among_them/rules.h"
#include "maps/builtin/deck_plan.h"
#include "maps/map.h"

namespace crewpilot {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// Steps from `start` to each pixel of `ground`, row by row; -1 where there is no way.
std::vector<int> steps_from(const Bitmap& ground, WorldPos start) {
  std::vector<int> steps(std::size_t{1} * ground.width() * ground.height(), -1);
  const auto at = [&](WorldPos p) -> int& { return steps[p.y * ground.width() + p.x]; };
  std::vector<WorldPos> queue = {start};
  at(start) = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const WorldPos p = queue[next];
    for (const Offset d : kCompass) {
      if (!ground.at(p + d) || at(p + d) >= 0) continue;
      at(p + d) = at(p) + 1;
      queue.push_back(p + d);
    }
  }
  return steps;
}

int count_regions(Bitmap bitmap) {
  int regions = 0;
  bitmap.bounds().for_each([&](WorldPos start) {
    if (!bitmap.at(start)) return;
    ++regions;
    const std::vector<int> steps = steps_from(bitmap, start);
    bitmap.bounds().for_each([&](WorldPos p) {
      if (steps[p.y * bitmap.width() + p.x] >= 0) bitmap.set(p, false);
    });
  });
  return regions;
}

int count_in(const Bitmap& bitmap, Rect area) {
  int total = 0;
  area.for_each([&](WorldPos p) { total += bitmap.at(p) ? 1 : 0; });
  return total;
}

class BuiltinShip : public ::testing::Test {
 protected:
  const Map map_ = bake_layers(builtin_ship()).value();
  const MapSource& ship_ = map_.source;
};

TEST_F(BuiltinShip, IsTheSameEveryTimeAndHasTheGamesSize) {
  EXPECT_TRUE(ship_ == builtin_ship());
  EXPECT_TRUE(ship_.art == builtin_art());
  EXPECT_FALSE(ship_.name.empty());
  EXPECT_EQ(ship_.bounds(), (Rect{0, 0, 952, 534}));
  EXPECT_LT(std::ranges::max(ship_.picture.pixels), kColorCount);
}

TEST_F(BuiltinShip, KeepsTheColoursOfTextAndRadarDotsRare) {
  for (const Color color : {among_them::kInk, among_them::play::kRadarColor}) {
    EXPECT_LT(std::ranges::count(ship_.picture.pixels, color), std::ssize(ship_.picture.pixels) / 100);
  }
}

TEST_F(BuiltinShip, RoomNamesAreSafeToSayInChat) {
  std::set<std::string> names;
  for (const Place& room : ship_.rooms) {
    std::string name = room.name;
    for (char& c : name) c = static_cast<char>(std::tolower(c));
    EXPECT_THAT(name, Not(HasSubstr("sus")));
    for (const auto color : among_them::kColorNames) EXPECT_THAT(name, Not(HasSubstr(std::string(color))));
    EXPECT_GT(count_in(map_.floor, room.area), room.area.w * room.area.h / 2) << name;
    names.insert(name);
  }
  EXPECT_EQ(names.size(), ship_.rooms.size());
  EXPECT_GE(names.size(), 12U);
}

TEST_F(BuiltinShip, AllOfTheFloorIsOnePieceEvenOnTheCoarseGrid) {
  EXPECT_TRUE(map_.floor == ship_.walk);
  EXPECT_EQ(count_regions(map_.floor), 1);
  const CellRect cells = map_.grid.bounds();
  const auto is_free = [&](WorldPos p) { return map_.grid.at({p.x, p.y}) == Occupancy::kFree; };
  EXPECT_EQ(count_regions(Bitmap::from(cells.w, cells.h, is_free)), 1);
}

// Apart from the outer wall, each separate piece of wall is an island that one can walk around.
TEST_F(BuiltinShip, HasLoops) { EXPECT_GE(count_regions(ship_.walls) - 1, 5); }

TEST_F(BuiltinShip, CorridorsAreTwentyPixelsWide) {
  for (const Rect c : builtin::corridors()) {
    for (int along = 0; along < std::max(c.w, c.h); ++along) {
      const Rect across = c.w > c.h ? Rect{c.x + along, c.y, 1, c.h} : Rect{c.x, c.y + along, c.w, 1};
      EXPECT_GE(count_in(map_.floor, across), 20) << across.x << "," << across.y;
    }
  }
}

TEST_F(BuiltinShip, WallsAreThreePixelsThickAndNeverFloor) {
  ship_.bounds().for_each([&](WorldPos p) {
    if (!ship_.walls.at(p)) return;
    bool thick = false;
    Rect::around(p, 1).for_each([&](WorldPos q) { thick |= count_in(ship_.walls, Rect::around(q, 1)) == 9; });
    EXPECT_TRUE(thick && !ship_.walk.at(p)) << p.x << "," << p.y;
  });
}

TEST_F(BuiltinShip, BackWallsAndFurnitureStopFeetButNotEyes) {
  int furniture = 0;
  for (const builtin::Room& room : builtin::rooms()) {
    const Rect inside = room.floor.grown(-room.cut / 2);
    EXPECT_EQ(count_in(ship_.walls, inside), 0) << room.name;
    furniture += inside.w * inside.h - count_in(ship_.walk, inside);
    const Rect face{room.floor.x + room.cut, room.floor.y - 8, room.floor.w - 2 * room.cut, 8};
    EXPECT_EQ(count_in(ship_.walls, face), 0) << room.name;
    EXPECT_LT(count_in(ship_.walk, face), face.w * face.h / 2) << room.name;
  }
  EXPECT_GT(furniture, 10000);
}

TEST_F(BuiltinShip, StationsCanBeStoodInAndAreSpreadOut) {
  EXPECT_GE(ship_.stations.size(), 36U);
  for (const Place& station : ship_.stations) {
    SCOPED_TRACE(station.name);
    EXPECT_FALSE(station.name.empty());
    EXPECT_EQ(station.area, (Rect{station.area.x, station.area.y, 16, 16}));
    EXPECT_EQ(count_in(map_.floor, Rect::around(station.area.center(), 2)), 25);
    EXPECT_TRUE(station.area.intersection(ship_.button).empty());
    for (const Place& other : ship_.stations) {
      if (&other == &station) continue;
      EXPECT_NE(other.name, station.name);
      EXPECT_GE(chebyshev(other.area.center() - station.area.center()), 20) << other.name;
    }
  }
}

TEST_F(BuiltinShip, EachVentLeadsAroundItsWholeGroup) {
  EXPECT_GE(ship_.vents.size(), 10U);
  for (const Vent& vent : ship_.vents) {
    SCOPED_TRACE(vent.group + std::to_string(vent.index));
    EXPECT_EQ(vent.area, (Rect{vent.area.x, vent.area.y, 12, 10}));
    EXPECT_EQ(count_in(map_.floor, vent.area), 12 * 10);
    const int group_size = static_cast<int>(std::ranges::count(ship_.vents, vent.group, &Vent::group));
    const Vent* next = ship_.vent_after(vent);
    ASSERT_NE(next, nullptr);
    EXPECT_NE(next, &vent);
    EXPECT_EQ(next->index, vent.index % group_size + 1);
    for (const Vent& other : ship_.vents) {
      EXPECT_TRUE(&other == &vent || !in_range(other.area.center(), vent.area.center(), 34));
    }
  }
}

TEST_F(BuiltinShip, EveryoneSpawnsOnTheRingAndCanReachTheButton) {
  EXPECT_TRUE(map_.floor.at(ship_.home));
  constexpr int kRadius = MapSource::kSpawnRadius;
  Rect::around(ship_.home, kRadius + 2).for_each([&](WorldPos p) {
    const bool on_ring = in_range(p, ship_.home, kRadius + 2) && !in_range(p, ship_.home, kRadius - 2);
    EXPECT_TRUE(!on_ring || map_.floor.at(p)) << p.x << "," << p.y;
  });
  EXPECT_GT(count_in(map_.floor, ship_.button), 200);
}

TEST_F(BuiltinShip, NoTwoPlacesLookAlike) {
  std::unordered_set<std::size_t> views;
  ship_.bounds().for_each([&](WorldPos p) {
    if (!map_.floor.at(p)) return;
    // Only the middle of the screen counts, and not the part of it that the viewer's own sprite covers.
    std::string middle;
    Rect::around(p, 24).for_each([&](WorldPos q) {
      if (chebyshev(q - p) > 10) middle.push_back(static_cast<char>(ship_.picture.at(q)));
    });
    views.insert(std::hash<std::string>{}(middle));
  });
  EXPECT_EQ(std::ssize(views), map_.floor.count());
}

// The tour goes from home to the nearest station left each time, as a simple player would.
TEST_F(BuiltinShip, EightStationsMakeAFairWalk) {
  std::vector<WorldPos> stops = {ship_.home};
  for (const Place& station : ship_.stations) stops.push_back(station.area.center());
  std::vector<std::vector<int>> between;
  std::vector<int> deck;
  for (const WorldPos from : stops) {
    if (!between.empty()) deck.push_back(static_cast<int>(between.size()));
    const std::vector<int> steps = steps_from(map_.floor, from);
    between.emplace_back();
    for (const WorldPos to : stops) between.back().push_back(steps[to.y * ship_.bounds().w + to.x]);
  }

  constexpr int kDeals = 200;
  Random random(1);
  int total = 0;
  for (int deal = 0; deal < kDeals; ++deal) {
    random.shuffle(deck);
    std::set<int> left(deck.begin(), deck.begin() + 8);
    for (int at = 0; !left.empty(); left.erase(at)) {
      const int nearest = std::ranges::min(left, {}, [&](int stop) { return between[at][stop]; });
      total += between[at][nearest];
      at = nearest;
    }
  }
  EXPECT_GE(total / kDeals, 1500);
  EXPECT_LE(total / kDeals, 2000);
}

}  // namespace
}  // namespace crewpilot
