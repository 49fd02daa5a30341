// Goals, routes and what they cost.
#pragma once

#include <vector>

#include "base/geometry.h"

namespace crewpilot {

// Every point within `range` of `core`: a rectangle, a disc or a single pixel.
struct Region {
  Rect core;
  int range = 0;

  static Region disc(WorldPos center, int radius) { return {Rect::around(center, 0), radius}; }
  [[nodiscard]] bool contains(WorldPos p) const { return in_range(p, core.clamp(p), range); }
  [[nodiscard]] Rect bounds() const { return core.grown(range); }
  // The least offset that could bring `p` inside.
  [[nodiscard]] Offset gap(WorldPos p) const { return bounds().clamp(p) - p; }
  friend bool operator==(const Region&, const Region&) = default;
};

// Starts and goals are snapped to floor first; the first two say that snapping was not enough.
enum class PlanError { kStartBlocked, kGoalBlocked, kUnreachable };

struct Route {
  struct Corner {
    WorldPos at;
    bool jump = false;  // It is reached by a vent from the corner before.
    friend bool operator==(Corner, Corner) = default;
  };
  std::vector<Corner> corners;  // Never empty; the last one is in the goal.

  // The pixels walked from corner `first` on, counting the longer axis of each leg.
  [[nodiscard]] int length(std::size_t first = 0) const {
    int total = 0;
    for (std::size_t i = first + 1; i < corners.size(); ++i)
      total += corners[i].jump ? 0 : chebyshev(corners[i].at - corners[i - 1].at);
    return total;
  }
  static Route through(const std::vector<WorldPos>& points) {
    Route route;
    for (const WorldPos point : points) route.corners.push_back({point});
    return route;
  }
};

// Cost is time, so the longer axis sets it. The shorter only breaks ties, in favour of straight routes.
inline constexpr int kCostPerPixel = 16;
constexpr int travel_cost(Offset d) {
  return kCostPerPixel * chebyshev(d) + std::min(magnitude(d.x), magnitude(d.y));
}

// A place to keep away from. Its cost is finite, so it never closes the only route.
struct Danger {
  static constexpr int kMostDetour = 100;
  Region region;
  int detour = 0;  // Each pixel walked inside costs as much as this many more, from 0 to kMostDetour.
  friend bool operator==(const Danger&, const Danger&) = default;
};

// The straight line from `a` to `b`, one pixel for each step of its longer axis. It is the same pixels in
// both directions. Stops when keep_going(pixel) is false, and returns whether it reached the end.
template <class KeepGoing>
bool trace_line(WorldPos a, WorldPos b, KeepGoing&& keep_going) {
  const Offset d = b - a;
  const int steps = chebyshev(d);
  // Each coordinate is the true one plus a half, rounded down: its remainder is kept in 1 / (2 steps).
  Offset remainder{steps, steps};
  const auto advance = [steps](int& coordinate, int& rest, int delta) {
    rest += 2 * delta;
    const int carry = static_cast<int>(rest >= 2 * steps) - static_cast<int>(rest < 0);
    coordinate += carry;
    rest -= 2 * steps * carry;
  };
  for (int step = 0; keep_going(a); ++step) {
    if (step == steps) return true;
    advance(a.x, remainder.x, d.x);
    advance(a.y, remainder.y, d.y);
  }
  return false;
}

}  // namespace crewpilot
