// What one bot has learned about the ground, on top of the shared map.
#pragma once

#include "maps/grid.h"
#include "maps/sparse_grid.h"

namespace crewpilot {

// From the weakest evidence to the strongest.
enum class Evidence : std::uint8_t { kNone, kMinimap, kBump, kViewport, kFootstep };

struct CellRecord {
  Occupancy state = Occupancy::kUnknown;
  Evidence source = Evidence::kNone;
  int tick = -1;        // When the state was last seen.
  int mover_tick = -1;  // When something that moves was last seen here.

  // A minimap is too coarse to rule out a route, so its walls only add to the cost of one.
  [[nodiscard]] bool is_hint() const { return source <= Evidence::kMinimap; }
};

// A step of `direction`, along one axis, failed at every position from `from` to `to`.
struct Bump {
  WorldPos from, to;
  Offset direction;
  bool is_firm = false;  // It has lasted longer than uneven lag could explain.
};

class Overlay {
 public:
  static constexpr int kMoverFadeTicks = 48;

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] CellRecord at(Cell c) const { return cells_.at(c); }
  [[nodiscard]] CellRect bounds() const { return bounds_; }
  // Goes up whenever a wall appears or goes, so that routes can be checked again.
  [[nodiscard]] int revision() const { return revision_; }

  // Weaker evidence never overwrites stronger, except that a bump overrules floor that was only seen.
  void record(Cell c, Occupancy state, Evidence source, int tick);
  void record_mover(Cell c, int tick);
  // From kMoverFadeTicks, for a mover seen on this tick, down to 0.
  [[nodiscard]] int mover_presence(Cell c, int tick) const;
  // Makes the cells whose evidence is `source` unknown again. Returns whether there were any.
  bool forget(Evidence source);
  // Makes one cell unknown again, whatever its evidence.
  void erase(Cell c);

 private:
  SparseGrid<Cell, CellRecord> cells_;
  CellRect bounds_;
  int revision_ = 0;
};

}  // namespace crewpilot
