// The 2:1 occupancy grid. This file alone converts between its cells and world pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "base/result.h"
#include "game/bitmap.h"

namespace crewpilot {

inline constexpr int kCellSize = 2;
inline constexpr int kMaxWorldSize = 4096;  // Pixels, on each side.

// A shift rounds down; division would fold pixels just off the map into cell 0.
constexpr Cell to_cell(WorldPos p) { return {p.x >> 1, p.y >> 1}; }
constexpr WorldPos corner_of(Cell c) { return {c.x * kCellSize, c.y * kCellSize}; }
constexpr Rect pixels_of(CellRect r) {
  return {r.x * kCellSize, r.y * kCellSize, r.w * kCellSize, r.h * kCellSize};
}
constexpr Rect pixels_of(Cell c) { return pixels_of(CellRect{c.x, c.y, 1, 1}); }
// The cells that hold any pixel of `r`.
constexpr CellRect cells_of(Rect r) {
  if (r.empty()) return {};
  const Cell first = to_cell(r.origin());
  const Cell last = to_cell({r.right() - 1, r.bottom() - 1});
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

// Refuses a zero, negative or absurd size.
Result<void> check_world_size(Rect world);

enum class Occupancy : std::uint8_t { kUnknown, kFree, kWall };

// The layout that is known beforehand. It may be empty, and may have any origin.
class Grid {
 public:
  Grid() = default;
  // All unknown.
  static Result<Grid> covering(Rect world);
  // A cell that is part wall is wall.
  static Result<Grid> from_floor(const Bitmap& floor);

  [[nodiscard]] CellRect bounds() const { return bounds_; }
  // Unknown beyond the bounds.
  [[nodiscard]] Occupancy at(Cell c) const {
    return bounds_.contains(c) ? cells_[index(c)] : Occupancy::kUnknown;
  }
  void set(Cell c, Occupancy state) {
    if (bounds_.contains(c)) cells_[index(c)] = state;
  }
  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  [[nodiscard]] std::size_t index(Cell c) const { return (c.y - bounds_.y) * bounds_.w + c.x - bounds_.x; }

  CellRect bounds_;
  std::vector<Occupancy> cells_;
};

}  // namespace crewpilot
