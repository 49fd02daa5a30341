// Solid movers among each other, on ground that they learn as they go.
#include <gmock/gmock.h>
#include <deque>

#include "base/random.h"
#include "nav/exploring/graph_grower.h"
#include "nav/menus/tapper.h"
#include "nav/navigator.h"
#include "perception/grid_fusion.h"

namespace crewpilot {
namespace {

constexpr Footprint kBox{7, 7, true};

// A walled square in which a step is blocked if it adds to the area overlapped.
struct Yard {
  struct Mover {
    Navigator navigator{std::make_shared<const Map>(), kBox};
    Motion body;
    std::optional<Goal> goal;  // Without one it stands.
    std::deque<Offset> on_the_way;
    Progress progress = Progress::kMoving;
    std::vector<WorldPos> trail;
  };

  Mover& add(WorldPos at, std::optional<Goal> goal = {}) {
    Mover& mover = movers.emplace_back();
    mover.navigator.grow_graph();
    mover.body = {at};
    mover.goal = goal;
    mover.on_the_way.resize(delay + 1);
    return mover;
  }

  [[nodiscard]] int overlap(const Mover& mover, WorldPos p) const {
    const Rect own = kBox.at(p);
    int area = own.area() - own.intersection({1, 1, size - 2, size - 2}).area();
    for (const Rect wall : walls) area += own.intersection(wall).area();
    for (const Mover& other : movers)
      area += &other == &mover ? 0 : own.intersection(kBox.at(other.body.position)).area();
    return area;
  }

  void look(Mover& mover) const {
    std::vector<Body> bodies;
    for (int id = 0; id < std::ssize(movers); ++id) {
      if (&movers[id] != &mover) bodies.push_back({id, kBox.at(movers[id].body.position)});
    }
    mover.navigator.see_bodies(bodies);
    mover.navigator.observe({mover.body.position});
    if (ticks % 4 != 0) return;
    const auto pixel = [&](WorldPos p) {
      const bool is_wall = !Rect{1, 1, size - 2, size - 2}.contains(p) ||
                           std::ranges::any_of(walls, [&](Rect wall) { return wall.contains(p); });
      return is_wall ? Occupancy::kWall : Occupancy::kFree;
    };
    const Rect view = Rect::around(mover.body.position, 64).intersection({0, 0, size, size});
    fuse_viewport(mover.navigator.overlay(), view, pixel, ticks);
  }

  void tick() {
    for (Mover& mover : movers) {
      if (!mover.goal) continue;
      look(mover);
      const Steering steering = mover.navigator.steer(*mover.goal);
      mover.navigator.press(steering.direction);
      mover.progress = steering.progress;
      mover.on_the_way.pop_front();
      mover.on_the_way.push_back(steering.direction);
    }
    for (Mover& mover : movers) {
      step_motion(Physics{}, mover.body, mover.on_the_way.front(),
                  [&](WorldPos p) { return overlap(mover, p) <= overlap(mover, mover.body.position); });
      mover.trail.push_back(mover.body.position);
    }
    ++ticks;
  }

  // Whether everyone with a goal is inside it within `most` ticks.
  bool settles(int most) {
    const auto is_there = [](const Mover& m) { return !m.goal || m.goal->region.contains(m.body.position); };
    while (ticks < most && !std::ranges::all_of(movers, is_there)) tick();
    return ticks < most;
  }

  int size = 120;
  int delay = 0;
  std::vector<Rect> walls;
  std::deque<Mover> movers;
  int ticks = 0;
};

Goal near(WorldPos p, int range = 3) { return {1, Region::disc(p, range)}; }

int walls_inside(Navigator& navigator, Rect area) {
  int count = 0;
  cells_of(area).for_each(
      [&](Cell c) { count += navigator.overlay().at(c).state == Occupancy::kWall ? 1 : 0; });
  return count;
}

TEST(Crowd, PlansRoundThoseWhoStandAndMakesNoWallOfThem) {
  for (const int delay : {0, 4}) {
    Yard yard{.delay = delay};
    auto& walker = yard.add({10, 56}, near({100, 56}));
    for (const int y : {42, 49, 56, 63, 70}) yard.add({56, y});
    EXPECT_TRUE(yard.settles(90)) << delay;
    EXPECT_EQ(walls_inside(walker.navigator, {2, 2, 116, 116}), 0);
  }
}

TEST(Crowd, TwoWhoMeetHeadOnEachStepToTheirRight) {
  for (const int delay : {0, 2, 5}) {
    Yard yard{.delay = delay};
    const auto& eastward = yard.add({10, 56}, near({100, 56}));
    const auto& westward = yard.add({100, 56}, near({10, 56}));
    // Both are seen walking before either plans.
    for (const int x : {9, 10}) {
      yard.movers[0].body.position.x = x;
      yard.movers[1].body.position.x = 110 - x;
      for (auto& mover : yard.movers) yard.look(mover);
    }
    ASSERT_TRUE(yard.settles(130)) << delay;
    EXPECT_GT(std::ranges::max(eastward.trail, {}, &WorldPos::y).y, 59) << delay;
    EXPECT_LT(std::ranges::min(westward.trail, {}, &WorldPos::y).y, 53) << delay;
  }
}

TEST(Crowd, SomebodyInTheOnlyDoorIsWaitedForAndIsNotNoRoute) {
  Yard yard{.walls = {{56, 0, 8, 50}, {56, 60, 8, 60}}};
  auto& walker = yard.add({10, 52}, near({100, 52}));
  auto& doorman = yard.add({56, 52});
  while (yard.ticks < 100) {
    yard.tick();
    ASSERT_LT(walker.progress, Progress::kArrived) << yard.ticks;
  }
  doorman.body.position = {80, 90};
  EXPECT_TRUE(yard.settles(190));
  EXPECT_EQ(walls_inside(walker.navigator, {2, 50, 116, 10}), 0);
}

TEST(Crowd, WalksStraightUpToTheOneThatItApproaches) {
  Yard yard;
  Goal goal = near({90, 56}, 16);
  goal.approached = 1;
  const auto& walker = yard.add({10, 56}, goal);
  yard.add({90, 56});
  ASSERT_TRUE(yard.settles(40));
  EXPECT_THAT(walker.trail, testing::Each(testing::Field(&WorldPos::y, 56)));
}

TEST(Crowd, WalksOutOfAnObstacleOrAPlayerAndKeepsTheWall) {
  const std::vector<Rect> heap = {{40, 40, 8, 8}, {45, 44, 8, 8}};
  Rect{35, 35, 17, 17}.for_each([&](WorldPos start) {
    if ((start.x + start.y * 3) % 7 != 0) return;
    Yard yard{.size = 100, .delay = 2, .walls = heap};
    auto& walker = yard.add(start, near({80, 80}));
    yard.add({33, 38});
    EXPECT_TRUE(yard.settles(160)) << start.x << ", " << start.y;
    EXPECT_EQ(walls_inside(walker.navigator, heap[0]), 16);
  });
}

TEST(Crowd, SeveralGatherAtOneSpotFromTheirOwnSidesAndLeaveItFree) {
  Yard yard{.delay = 2};
  const Map open;
  const WorldPos spot{56, 56};
  for (int side = 0; side < 8; side += 2)
    yard.add({10 + 8 * side, 10}, near(place_beside({&open, nullptr, kBox}, spot, side, 12), 2));
  ASSERT_TRUE(yard.settles(200));
  for (const auto& mover : yard.movers)
    EXPECT_TRUE(kBox.at(mover.body.position).intersection(kBox.at(spot)).empty());

  const Rect taken[] = {kBox.at({68, 56})};
  EXPECT_TRUE(place_beside({&open, nullptr, kBox, {}, 0, taken}, spot, 0, 12) == WorldPos(68, 68));
}

TEST(GrownGraph, LocalEditsGiveTheGraphThatAFreshBuildWould) {
  const Map open;
  Overlay overlay;
  const Terrain terrain{&open, &overlay, kBox};
  Random random(3);
  GraphGrower grower;
  const WaypointGraph& graph = grower.graph();
  for (int step = 0; step < 24; ++step) {
    const Evidence source = step % 3 == 0 ? Evidence::kBump : Evidence::kViewport;
    cells_of({random.below(200), random.below(200), 8, 8}).for_each([&](Cell c) {
      overlay.record(c, Occupancy::kWall, source, step);
    });
    if (step == 20) overlay.forget(Evidence::kBump);
    grower.update(terrain);
    GraphGrower from_nothing;
    from_nothing.update(terrain);
    ASSERT_TRUE(graph == from_nothing.graph()) << step;
  }
  EXPECT_GT(graph.size(), 40);
  for (int node = 0; node < graph.size(); ++node) {
    for (const auto edge : graph.edges(node))
      EXPECT_TRUE(
          trace_line(graph.point(node), graph.point(edge.to), [&](WorldPos p) { return terrain.fits(p); }));
  }
}

// The ticks that it takes to cross a yard from corner to corner.
int crossing_ticks(int size, const std::vector<Rect>& walls, bool with_minimap) {
  Yard yard{.size = size, .walls = walls};
  auto& walker = yard.add({6, 6}, near({size - 13, size - 13}));
  Minimap minimap{{0, 0, size, size}, 20, 20, {}};
  const int side = size / 20;
  Rect{0, 0, 20, 20}.for_each([&](WorldPos dot) {
    const bool shows = with_minimap && std::ranges::any_of(walls, [&](Rect wall) {
                         return !wall.intersection({dot.x * side, dot.y * side, side, side}).empty();
                       });
    minimap.dots.push_back(shows ? Minimap::Dot::kObstacle : Minimap::Dot::kNothing);
  });
  EXPECT_TRUE(fuse_minimap(walker.navigator.overlay(), minimap, 0));
  EXPECT_TRUE(yard.settles(1000));
  return yard.ticks;
}

TEST(GrownGraph, MinimapHintsShortenRoutesComparedWithTheViewportAlone) {
  // A square that is seen 60 pixels off costs next to nothing to go round, so there hints need only do no
  // harm.
  const struct { int size, walls, length, most_percent; } cases[] = {{320, 6, 120, 90}, {200, 14, 8, 102}};
  for (const auto& c : cases) {
    int with = 0;
    int without = 0;
    for (int seed = 1; seed <= 20; ++seed) {
      Random random(seed);
      std::vector<Rect> walls;
      for (int i = 0; i < c.walls; ++i) {
        const Offset size = i % 2 == 0 ? Offset{c.length, 8} : Offset{8, c.length};
        walls.push_back({random.between(20, c.size - 20 - size.x), random.between(20, c.size - 20 - size.y),
                         size.x, size.y});
      }
      with += crossing_ticks(c.size, walls, true);
      without += crossing_ticks(c.size, walls, false);
    }
    fmt::print("walls of {} pixels: {} ticks with hints, {} without\n", c.length, with, without);
    EXPECT_LT(100 * with, c.most_percent * without);
  }
}

TEST(Tapper, NeverTogglesAScreenShutUnderLagAndMeasuresIt) {
  for (int lag = 0; lag <= 90; ++lag) {
    for (int lost : {0, 1}) {
      Tapper tapper;
      std::deque<Buttons> on_the_way(lag + 1);
      Buttons held;
      int toggles = 0;
      for (int tick = 0; tick < 400; ++tick) {
        tapper.observe(toggles % 2, tick);
        on_the_way.pop_front();
        on_the_way.push_back(toggles % 2 == 0 ? tapper.tap(kSelect, 0, tick) : Buttons{});
        const Buttons fresh = on_the_way.front().fresh_since(std::exchange(held, on_the_way.front()));
        if (!fresh.none() && lost-- <= 0) ++toggles;
      }
      EXPECT_EQ(toggles, 1) << lag;
      EXPECT_EQ(tapper.delay(), lag);
      EXPECT_GT(tapper.longest_delay(), lag);
    }
  }
}

TEST(Tapper, KeepsOnePressOnItsWayWhenSomethingElseChangesTheScreen) {
  constexpr int kLag = 30;
  for (int other = 100; other < 100 + kLag; ++other) {
    Tapper tapper;
    std::deque<Buttons> on_the_way(kLag + 1);
    Buttons held;
    int screen = 0;
    for (int tick = 0; tick < 800; ++tick) {
      screen += static_cast<int>(tick == other);
      tapper.observe(screen, tick);
      on_the_way.pop_front();
      on_the_way.push_back(tapper.tap(kSelect, screen, tick));
      screen +=
          static_cast<int>(!on_the_way.front().fresh_since(std::exchange(held, on_the_way.front())).none());
    }
    EXPECT_EQ(tapper.delay(), kLag) << other;
  }
}

}  // namespace
}  // namespace crewpilot
