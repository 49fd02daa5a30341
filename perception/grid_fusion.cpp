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
  // The first pixel of dot `n` of `count`, along a side of `size` pixels.
  const auto edge = [](int n, int count, int size) {
    return static_cast<int>((std::int64_t{n} * size + count - 1) / count);
  };
  for (int i = 0; i < std::ssize(minimap.dots); ++i) {
    if (minimap.dots[i] == Minimap::Dot::kNothing) continue;
    const bool is_mover = minimap.dots[i] == Minimap::Dot::kMover;
    const int reach = is_mover ? 0 : minimap.obstacle_size - 1;
    const int column = i % minimap.columns;
    const int row = i / minimap.columns;
    const Offset first{edge(column, minimap.columns, world.w), edge(row, minimap.rows, world.h)};
    const Rect area{world.x + first.x, world.y + first.y,
                    edge(column + 1, minimap.columns, world.w) - first.x + reach,
                    edge(row + 1, minimap.rows, world.h) - first.y + reach};
    cells_of(area.intersection(world)).for_each([&](Cell cell) {
      if (is_mover) {
        overlay.record_mover(cell, tick);
      } else {
        overlay.record(cell, Occupancy::kWall, Evidence::kMinimap, tick);
      }
    });
  }
  return {};
}

}  // namespace crewpilot
