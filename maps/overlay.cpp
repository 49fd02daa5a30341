#include "maps/overlay.h"

namespace crewpilot {

void Overlay::record(Cell c, Occupancy state, Evidence source, int tick) {
  CellRecord& cell = cells_.edit(c);
  // A table looks like floor, so looking again must not undo a bump.
  const auto pair_is = [&](Evidence old, Evidence now) { return cell.source == old && source == now; };
  if (pair_is(Evidence::kBump, Evidence::kViewport) && state == Occupancy::kFree) return;
  if (source < cell.source && !pair_is(Evidence::kViewport, Evidence::kBump)) return;
  const bool was_wall = cell.state == Occupancy::kWall;
  const bool is_wall = state == Occupancy::kWall;
  if (was_wall != is_wall || (is_wall && cell.source != source)) ++revision_;
  cell = {state, source, tick, cell.mover_tick};
  bounds_ = bounds_.hull({c.x, c.y, 1, 1});
}

void Overlay::record_mover(Cell c, int tick) { cells_.edit(c).mover_tick = tick; }

int Overlay::mover_presence(Cell c, int tick) const {
  const int seen = at(c).mover_tick;
  return seen < 0 ? 0 : std::max(0, kMoverFadeTicks - (tick - seen));
}

void Overlay::erase(Cell c) {
  CellRecord& cell = cells_.edit(c);
  if (cell.state == Occupancy::kWall) ++revision_;
  cell = {.mover_tick = cell.mover_tick};
}

bool Overlay::forget(Evidence source) {
  const int before = revision_;
  bounds_.for_each([&](Cell c) {
    if (at(c).source != source) return;
    cells_.edit(c) = {};
    ++revision_;
  });
  return revision_ != before;
}

}  // namespace crewpilot
