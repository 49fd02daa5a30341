// Writes into a chart what feet and shadows have found, and lists the cells that have changed.
#pragma once

#include "perception/among_them/shadow_reader.h"

namespace crewpilot::among_them {

// The chart must cover the viewer's screen, in every call.
class GroundRecorder {
 public:
  void walked(Chart& chart, ColorTally& tally, WorldPos from, WorldPos to);
  // Unless the bump is firm, it is believed only where something shows.
  void bumped(Chart& chart, ColorTally& tally, Bump bump);
  void saw(Chart& chart, WorldPos viewer, const ShadowReader::Verdict& verdict);
  void changed(WorldPos p) {
    if (cells_.empty() || cells_.back() != to_cell(p)) cells_.push_back(to_cell(p));
  }
  void changed_all() { is_all_new_ = true; }

  // What has changed since forget_changes(): these cells, and if is_all_new() then any other too.
  [[nodiscard]] std::span<const Cell> changed_cells() const { return cells_; }
  [[nodiscard]] bool is_all_new() const { return is_all_new_; }
  void forget_changes() {
    cells_.clear();
    is_all_new_ = false;
  }

 private:
  std::vector<Cell> cells_;
  bool is_all_new_ = false;
};

// How unlike floor a cell looks. An unlit one has been on the screen, but never in sight. A wall is glimpsed
// if it was seen only once or only at the screen's edge, and distant until the viewer has been close to it.
enum class Going {
  kWalked,
  kClear,
  kUnknown,
  kUnlit,
  kSuspect,
  kGlimpsedWall,
  kDistantWall,
  kCloseWall,
  kBumped
};
struct CellGoing {
  Going going = Going::kUnknown;
  Color color = 0;  // Of clear ground, or of a wall that was only seen.
};
CellGoing going_at(const Chart& chart, Cell c);

}  // namespace crewpilot::among_them
