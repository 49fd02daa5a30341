// A bot's occupancy grid at one moment, with what set each cell. docs/logs.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "maps/overlay.h"

namespace crewpilot::record {

// What a cell rests on. It is stored as its letter: in upper case for a wall, and in lower case for floor.
enum class Source : char {
  kNone = '.',
  kMinimap = 'm',
  kViewport = 'v',
  kFootstep = 'f',
  kBump = 'b',
  kLayout = 'l',  // Known beforehand.
};

struct SnapshotCell {
  Source source = Source::kNone;
  bool wall = false;
  friend bool operator==(SnapshotCell, SnapshotCell) = default;
};

struct GridSnapshot {
  // A log with a grid has one at least this often, in frames.
  static constexpr int kLongestGap = 48;

  CellRect bounds;
  std::string cells;  // Row by row, as runs: "12v3V" is twelve of floor and three of wall.

  // Whatever it holds outside `learnt` was known beforehand. An empty `learnt` stands for everywhere.
  static GridSnapshot of(const Overlay& overlay, CellRect learnt = {});
  [[nodiscard]] bool empty() const { return cells.empty(); }
  friend bool operator==(const GridSnapshot&, const GridSnapshot&) = default;
};

// The same, for looking cells up. What is missing or makes no sense is unknown.
class GridPicture {
 public:
  GridPicture() = default;
  explicit GridPicture(const GridSnapshot& shot);

  [[nodiscard]] CellRect bounds() const { return bounds_; }
  [[nodiscard]] SnapshotCell at(Cell c) const {
    return bounds_.contains(c) ? cells_[(c.y - bounds_.y) * bounds_.w + c.x - bounds_.x] : SnapshotCell{};
  }

 private:
  CellRect bounds_;
  std::vector<SnapshotCell> cells_;
};

}  // namespace crewpilot::record
