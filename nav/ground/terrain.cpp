#include "nav/ground/terrain.h"

namespace crewpilot {

bool Terrain::meets_body(Rect own) const {
  return std::ranges::any_of(bodies, [&](Rect other) { return !own.intersection(other).empty(); });
}

bool Terrain::fits_by_cells(WorldPos p) const {
  const Rect body = footprint.at(p);
  return !meets_body(body) && cells_of(body).all_of([&](Cell cell) {
    const CellRecord seen = has_overlay() ? overlay->at(cell) : CellRecord{};
    if (!seen.is_hint()) return seen.state != Occupancy::kWall;
    if (map->floor.width() == 0) return map->grid.at(cell) != Occupancy::kWall;
    return map->grid.at(cell) == Occupancy::kFree ||
           pixels_of(cell).intersection(body).all_of([&](WorldPos q) { return map->floor.at(q); });
  });
}

// With no exact pixels a cell is all or nothing, so each step looks only at the cells that it enters.
bool Terrain::sweep_clear(WorldPos a, WorldPos b) const {
  CellRect passed;
  return trace_line(a, b, [&](WorldPos p) {
    const CellRect covered = cells_of(footprint.at(p));
    const CellRect before = std::exchange(passed, covered);
    return !meets_body(footprint.at(p)) && covered.all_of([&](Cell cell) {
      if (before.contains(cell)) return true;
      const CellRecord seen = has_overlay() ? overlay->at(cell) : CellRecord{};
      return (seen.is_hint() ? map->grid.at(cell) : seen.state) != Occupancy::kWall;
    });
  });
}

bool Terrain::line_clear(WorldPos a, WorldPos b) const {
  if (is_plain()) return trace_line(a, b, [&floor = map->floor](WorldPos p) { return floor.at(p); });
  if (map->floor.width() == 0) return sweep_clear(a, b);
  return trace_line(a, b, [this](WorldPos p) { return fits_by_cells(p); });
}

int Terrain::free_run(WorldPos from, Offset direction, int limit) const {
  int run = 0;
  while (run < limit && fits(from + direction * (run + 1))) ++run;
  return run;
}

std::optional<WorldPos> Terrain::snap(WorldPos p, int radius) const {
  if (fits(p)) return p;
  std::optional<WorldPos> best;
  Rect::around(p, radius).for_each([&](WorldPos q) {
    if ((!best || length_squared(q - p) < length_squared(*best - p)) && fits(q)) best = q;
  });
  return best;
}

int Terrain::penalty(WorldPos p) const {
  constexpr int kHintDetour = 4;   // In pixels for each pixel, as in Danger.
  constexpr int kMoverDetour = 4;  // When just seen.
  int total = 0;
  for (const Danger& danger : dangers) {
    if (danger.region.contains(p)) total += danger.detour * kCostPerPixel;
  }
  if (!has_overlay()) return total;
  bool hinted = false;
  int presence = 0;
  cells_of(footprint.at(p)).for_each([&](Cell cell) {
    const CellRecord seen = overlay->at(cell);
    hinted = hinted || (seen.is_hint() && seen.state == Occupancy::kWall);
    if (seen.mover_tick >= 0) presence = std::max(presence, overlay->mover_presence(cell, tick));
  });
  return total + (hinted ? kHintDetour * kCostPerPixel : 0) +
         presence * kMoverDetour * kCostPerPixel / Overlay::kMoverFadeTicks;
}

int Terrain::penalty(WorldPos a, WorldPos b) const {
  if (dangers.empty() && !has_overlay()) return 0;
  int total = 0;
  trace_line(a, b, [&](WorldPos p) {
    if (p != a) total += penalty(p);
    return true;
  });
  return total;
}

Rect Terrain::known_bounds() const {
  return pixels_of(map->grid.bounds().hull(overlay != nullptr ? overlay->bounds() : CellRect{}));
}

}  // namespace crewpilot
