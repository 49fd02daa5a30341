// The planners against slow, obvious twins, on random floors.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <queue>

#include "base/random.h"
#include "nav/baking/bake.h"
#include "nav/planning/graph_planner.h"
#include "nav/planning/simplify.h"
#include "tests/support/maps.h"
#include "tests/support/plan.h"

namespace crewpilot {
namespace {

constexpr int kSize = 96;

// Dijkstra's algorithm on the pixels, with no estimate.
std::optional<int> plain_cost(const Terrain& terrain, WorldPos from, WorldPos to, int (*cost_of)(Offset)) {
  std::vector<bool> done(std::size_t{kSize} * kSize);
  using Entry = std::tuple<int, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (open.emplace(0, from.x, from.y); !open.empty();) {
    const auto [cost, x, y] = open.top();
    const WorldPos p{x, y};
    open.pop();
    if (p == to) return cost;
    if (done[y * kSize + x]) continue;
    done[y * kSize + x] = true;
    for (const Offset d : kCompass) {
      const WorldPos next = p + d;
      if (!terrain.map->floor.at(next)) continue;
      open.emplace(cost + cost_of(d) + terrain.penalty(next), next.x, next.y);
    }
  }
  return std::nullopt;
}

// Written apart from trace_line(), in floating point.
bool touches_wall(const Bitmap& floor, WorldPos a, WorldPos b) {
  const int steps = chebyshev(b - a);
  const auto between = [&](int from, int to, int step) {
    return static_cast<int>(std::floor(from + 1.0 * (to - from) * step / std::max(1, steps) + 0.5 + 1e-9));
  };
  for (int step = 0; step <= steps; ++step) {
    if (!floor.at({between(a.x, b.x, step), between(a.y, b.y, step)})) return true;
  }
  return false;
}

struct Case {
  Case() : random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()))) {
    map = test::ground_of(test::random_floor(kSize, *rc::gen::inRange(0, 70), random.next()));
    from = any_floor();
    to = any_floor();
  }
  WorldPos any_floor() {
    const std::vector<WorldPos> floor = test::pixels_in(map.floor);
    return floor[random.below(static_cast<int>(floor.size()))];
  }

  Random random;
  Map map;
  WorldPos from, to;
};

// The seed is fixed, so that a failure can be repeated, unless RC_PARAMS asks for another.
template <class Property>
void expect_always(Property&& property) {
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);
  EXPECT_TRUE(rc::check(property));
}

TEST(Property, NoSimplifiedRouteTouchesAWall) {
  expect_always([] {
    const Case c;
    GridSearch search;
    search.begin({&c.map}, c.from, Region::disc(c.to, 0), *rc::gen::element(1, 2));
    int budget = 1'000'000;
    RC_PRE(search.run({&c.map}, budget) == GridSearch::Status::kFound);
    const std::vector<WorldPos> path = search.path();
    const std::vector<WorldPos> corners =
        simplify(path, {&c.map}, {.simplify_tolerance = *rc::gen::inRange(0, 12)});
    RC_ASSERT(corners.front() == c.from && corners.back() == c.to);
    for (std::size_t i = 1; i < corners.size(); ++i) {
      RC_ASSERT(std::ranges::count(path, corners[i]) == 1);
      RC_ASSERT(in_range(corners[i - 1], corners[i], 30));
      RC_ASSERT(!touches_wall(c.map.floor, corners[i - 1], corners[i]));
    }
  });
}

TEST(Property, GridSearchFindsTheCheapestWayUnderEveryCost) {
  expect_always([] {
    Case c;
    const std::vector<Danger> dangers = {{Region::disc(c.any_floor(), 20), c.random.below(6)}};
    const Terrain terrain{&c.map, nullptr, {}, dangers};
    GridSearch search;
    search.begin(terrain, c.from, Region::disc(c.to, 0), 1);
    int budget = 1'000'000;
    const bool found = search.run(terrain, budget) == GridSearch::Status::kFound;
    const std::optional<int> want = plain_cost(terrain, c.from, c.to, travel_cost);
    RC_ASSERT(found == want.has_value());
    if (!found) return;
    const std::vector<WorldPos> path = search.path();
    int cost = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
      cost += travel_cost(path[i] - path[i - 1]) + terrain.penalty(path[i]);
    RC_ASSERT(cost == *want);
  });
}

TEST(Property, TheTwoTierPlannerAgreesWithAPlainOne) {
  std::int64_t planned = 0;
  std::int64_t shortest = 0;
  expect_always([&] {
    Case c;
    c.map.source.home = c.from;
    c.map.source.walk = c.map.floor;
    RC_ASSERT(bake_waypoints(c.map).has_value());
    const Plan route = plan({&c.map}, c.from, Region::disc(c.to, 0));
    const std::optional<int> want = plain_cost({&c.map}, c.from, c.to, chebyshev);
    RC_ASSERT(route.has_value() == want.has_value());
    if (!want) return;
    RC_ASSERT(route->corners.front().at == c.from && route->corners.back().at == c.to);
    for (std::size_t i = 1; i < route->corners.size(); ++i) {
      RC_ASSERT(!touches_wall(c.map.floor, route->corners[i - 1].at, route->corners[i].at));
    }
    RC_ASSERT(route->length() >= *want);
    planned += route->length();
    shortest += *want;
  });
  // The graph keeps clear of corners and passes by cracks, which these floors are full of.
  EXPECT_LT(planned, shortest * 115 / 100);
}

}  // namespace
}  // namespace crewpilot
