// Coordinates that carry their space. x grows rightward and y downward.
#pragma once

#include <algorithm>
#include <cstdint>

namespace crewpilot {

constexpr int sign(int v) { return static_cast<int>(v > 0) - static_cast<int>(v < 0); }
constexpr int magnitude(int v) { return v < 0 ? -v : v; }

// The difference of two points of one space.
struct Offset {
  int x = 0, y = 0;
  friend constexpr bool operator==(Offset, Offset) = default;
  friend constexpr Offset operator*(Offset d, int k) { return {d.x * k, d.y * k}; }
};

template <class Space>
struct Point {
  int x = 0, y = 0;
  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point p, Offset d) { return {p.x + d.x, p.y + d.y}; }
  friend constexpr Point operator-(Point p, Offset d) { return {p.x - d.x, p.y - d.y}; }
  friend constexpr Offset operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};
using ScreenPos = Point<struct ScreenSpace>;  // Pixels from the frame's top left.
using WorldPos = Point<struct WorldSpace>;    // Pixels from the map's top left.
using Cell = Point<struct GridSpace>;         // Occupancy cells; maps/grid.h converts.

// `camera` is the world position of the frame's top left pixel.
constexpr WorldPos to_world(ScreenPos p, WorldPos camera) { return {camera.x + p.x, camera.y + p.y}; }
constexpr ScreenPos to_screen(WorldPos p, WorldPos camera) { return {p.x - camera.x, p.y - camera.y}; }

// Players move along both axes independently, so this distance is proportional to walking time.
constexpr int chebyshev(Offset d) { return std::max(magnitude(d.x), magnitude(d.y)); }
constexpr std::int64_t length_squared(Offset d) { return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y; }
// The games' range test: Euclidean and inclusive.
constexpr bool in_range(WorldPos a, WorldPos b, int range) {
  return length_squared(a - b) <= std::int64_t{range} * range;
}

// Clockwise from east.
inline constexpr Offset kCompass[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// Includes its left and top edges, and excludes the other two.
template <class P>
struct Box {
  int x = 0, y = 0, w = 0, h = 0;
  friend constexpr bool operator==(Box, Box) = default;

  // The square that reaches `radius` from `p` on each side.
  static constexpr Box around(P p, int radius) {
    return {p.x - radius, p.y - radius, 2 * radius + 1, 2 * radius + 1};
  }
  [[nodiscard]] constexpr int right() const { return x + w; }
  [[nodiscard]] constexpr int bottom() const { return y + h; }
  [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }
  [[nodiscard]] constexpr int area() const { return w * h; }
  [[nodiscard]] constexpr P origin() const { return {x, y}; }
  [[nodiscard]] constexpr P center() const { return {x + w / 2, y + h / 2}; }
  [[nodiscard]] constexpr bool contains(P p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  // The point inside that is nearest to `p`. The box must not be empty.
  [[nodiscard]] constexpr P clamp(P p) const {
    return {std::clamp(p.x, x, right() - 1), std::clamp(p.y, y, bottom() - 1)};
  }
  [[nodiscard]] constexpr Box grown(int by) const { return {x - by, y - by, w + 2 * by, h + 2 * by}; }
  [[nodiscard]] constexpr Box intersection(Box o) const {
    const int left = std::max(x, o.x);
    const int top = std::max(y, o.y);
    return {left, top, std::max(0, std::min(right(), o.right()) - left),
            std::max(0, std::min(bottom(), o.bottom()) - top)};
  }
  // The smallest box that holds both.
  [[nodiscard]] constexpr Box hull(Box o) const {
    if (empty() || o.empty()) return empty() ? o : *this;
    const int left = std::min(x, o.x);
    const int top = std::min(y, o.y);
    return {left, top, std::max(right(), o.right()) - left, std::max(bottom(), o.bottom()) - top};
  }
  // Calls visit(point) row by row.
  template <class Visit>
  constexpr void for_each(Visit&& visit) const {
    for (int row = y; row < bottom(); ++row) {
      for (int column = x; column < right(); ++column) visit(P{column, row});
    }
  }
  // Whether holds(point) for every point. It is not asked again once it has failed.
  template <class Test>
  [[nodiscard]] constexpr bool all_of(Test&& holds) const {
    bool all = true;
    for_each([&](P p) { all = all && holds(p); });
    return all;
  }
};
using Rect = Box<WorldPos>;
using ScreenRect = Box<ScreenPos>;
using CellRect = Box<Cell>;

}  // namespace crewpilot
