#include "nav/ground/ground_learner.h"

namespace crewpilot {

void GroundLearner::stood(const Terrain& terrain, WorldPos position, Overlay& overlay) {
  if (terrain.fits(position)) return;
  const Rect body = terrain.footprint.at(position);
  cells_of(body).for_each([&](Cell cell) {
    // The rest of a cell that a large body only grazes may well be wall.
    const Rect covered = pixels_of(cell).intersection(body);
    if (covered.w < std::min(body.w, kCellSize) || covered.h < std::min(body.h, kCellSize)) return;
    overlay.record(cell, Occupancy::kFree, Evidence::kFootstep, terrain.tick);
  });
}

bool GroundLearner::bumped(const Terrain& terrain, WorldPos position, Offset direction, Overlay& overlay) {
  constexpr int kSameSpot = 16;
  constexpr int kWallReach = 5;  // To each side. A wall that stops a sliding mover is not a single pixel.
  const Rect body = terrain.footprint.at(position);
  const auto is_vacant = [&](Cell cell) { return overlay.mover_presence(cell, terrain.tick) <= 0; };
  if (!cells_of(body.grown(kCellSize)).all_of(is_vacant)) return false;
  const std::optional<WorldPos> before = std::exchange(last_bump_, position);
  if (!before || !in_range(*before, position, kSameSpot)) return false;

  const CellRect own = cells_of(body);
  const CellRect wide = cells_of(body.grown(kWallReach));
  const int revision = overlay.revision();
  const auto build = [&](CellRect wall) {
    wall.for_each([&](Cell cell) { overlay.record(cell, Occupancy::kWall, Evidence::kBump, terrain.tick); });
  };
  // An axis on which a known wall is in the way needs no new one.
  if (direction.x != 0 && terrain.fits(position + Offset{direction.x, 0})) {
    build({direction.x > 0 ? own.right() : own.x - 1, wide.y, 1, wide.h});
  }
  if (direction.y != 0 && terrain.fits(position + Offset{0, direction.y})) {
    build({wide.x, direction.y > 0 ? own.bottom() : own.y - 1, wide.w, 1});
  }
  return overlay.revision() != revision;
}

}  // namespace crewpilot
