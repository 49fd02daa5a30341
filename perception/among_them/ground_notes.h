// Writes into a chart what feet and shadows have found, and keeps a bot's grid up to date with it.
#pragma once

#include "perception/among_them/shadow_reader.h"

namespace crewpilot::among_them {

// The chart must cover the viewer's screen, in every call.
class GroundNotes {
 public:
  void walked(Chart& chart, WorldPos from, WorldPos to);
  // A step of `direction`, along one axis, failed all the way from `from` to `to`. Unless that is firm, it is
  // believed only where something shows.
  void bumped(Chart& chart, WorldPos from, WorldPos to, Offset direction, bool is_firm);
  void saw(Chart& chart, WorldPos viewer, const ShadowReader::Verdict& verdict);
  void changed(WorldPos p) {
    if (cells_.empty() || cells_.back() != to_cell(p)) cells_.push_back(to_cell(p));
  }
  void changed_all() { is_all_new_ = true; }

  // Writes the cells that have changed since the last call.
  void fuse_into(Overlay& overlay, const Chart& chart, int tick);

 private:
  std::vector<Cell> cells_;
  bool is_all_new_ = false;
};

// How unlike floor a cell looks, from 0 for one that has been walked on.
enum class Going { kWalked, kClear, kUnknown, kSuspect };
Going going_at(const Chart& chart, Cell c);

}  // namespace crewpilot::among_them
