// Where a mover of a given size can be: the shared map, corrected by what its bot has seen.
#pragma once

#include <optional>

#include "game/physics.h"
#include "maps/map.h"
#include "maps/overlay.h"
#include "nav/planning/route.h"

namespace crewpilot {

// A mover's position is the top left pixel of its footprint.
struct Footprint {
  int w = 1, h = 1;
  // It collides with other movers, and may be put down inside an obstacle. So its bumps and footsteps prove
  // nothing about the ground. A solid mover is more than one pixel.
  bool solid = false;
  Slide slide = Slide::kDiagonal;
  [[nodiscard]] Rect at(WorldPos p) const { return {p.x, p.y, w, h}; }
};

// It owns nothing and is cheap to copy. Whatever it points to must outlive it.
struct Terrain {
  const Map* map = nullptr;
  const Overlay* overlay = nullptr;  // May be null.
  Footprint footprint;
  std::span<const Danger> dangers;
  int tick = 0;                  // For the age of movers in the overlay.
  std::span<const Rect> bodies;  // Other solid movers, to the pixel.
  // Whether to search the grid for a way round a danger. Waypoints are at corners, so they give none in the
  // open.
  bool skirts_dangers = false;

  // Unknown ground is passable. The map's exact pixels are used where it has them, and its cells elsewhere.
  [[nodiscard]] bool fits(WorldPos p) const { return is_plain() ? map->floor.at(p) : fits_by_cells(p); }
  [[nodiscard]] bool line_clear(WorldPos a, WorldPos b) const;
  // How many steps of `direction` fit, up to `limit`.
  [[nodiscard]] int free_run(WorldPos from, Offset direction, int limit) const;
  // The nearest position that fits, within `radius` on each axis.
  [[nodiscard]] std::optional<WorldPos> snap(WorldPos p, int radius) const;

  // What passing `p`, or a whole line, costs beyond the time: dangers, minimap hints and movers.
  [[nodiscard]] int penalty(WorldPos p) const;
  [[nodiscard]] int penalty(WorldPos a, WorldPos b) const;

  // The bounds of the map and the overlay together.
  [[nodiscard]] Rect known_bounds() const;
  [[nodiscard]] bool has_overlay() const { return overlay != nullptr && !overlay->empty(); }
  // Whether this is exactly the ground that the waypoint graph was baked for.
  [[nodiscard]] bool is_plain() const {
    return footprint.w == 1 && footprint.h == 1 && map->floor.width() > 0 && !has_overlay();
  }

 private:
  [[nodiscard]] bool fits_by_cells(WorldPos p) const;
  [[nodiscard]] bool meets_body(Rect own) const;
  [[nodiscard]] bool sweep_clear(WorldPos a, WorldPos b) const;
};

}  // namespace crewpilot
