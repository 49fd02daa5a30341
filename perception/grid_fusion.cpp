#include "perception/grid_fusion.h"

namespace crewpilot {

void fuse_viewport(Overlay& overlay, Rect view, const std::function<Occupancy(WorldPos)>& look, int tick) {
  cells_of(view).for_each([&](Cell cell) {
    bool any_wall = false;
    bool all_free = true;
    pixels_of(cell).for_each([&](WorldPos p) {
      const Occupancy seen = view.contains(p) ? look(p) : Occupancy::kUnknown;
      any_wall = any_wall || seen == Occupancy::kWall;
      all_free = all_free && seen == Occupancy::kFree;
    });
    if (any_wall || all_free) {
      overlay.record(cell, any_wall ? Occupancy::kWall : Occupancy::kFree, Evidence::kViewport, tick);
    }
  });
}

Result<void> fuse_minimap(Overlay& overlay, const Minimap& minimap, int tick) {
  const Rect world = minimap.world;
  if (auto size = check_world_size(world); !size) return size;
  if (minimap.columns <= 0 || minimap.rows <= 0 ||
      std::ssize(minimap.dots) != std::int64_t{minimap.columns} * minimap.rows) {
    return bad_input("a {}x{} minimap cannot have {} dots", minimap.columns, minimap.rows,
                     minimap.dots.size());
  }
  cells_of(world).for_each([&](Cell cell) {
    const Offset inside = world.clamp(corner_of(cell)) - world.origin();
    const int column = inside.x * minimap.columns / world.w;
    const int row = inside.y * minimap.rows / world.h;
    const Minimap::Dot dot = minimap.dots[row * minimap.columns + column];
    if (dot == Minimap::Dot::kObstacle) overlay.record(cell, Occupancy::kWall, Evidence::kMinimap, tick);
    if (dot == Minimap::Dot::kMover) overlay.record_mover(cell, tick);
  });
  return {};
}

}  // namespace crewpilot
