// Fuses a viewport and a minimap into a bot's occupancy grid. It is not tied to one game.
#pragma once

#include <functional>
#include <vector>

#include "maps/overlay.h"

namespace crewpilot {

// look(pixel) says what the viewport shows there: kUnknown where something covers the ground. A cell that is
// part wall is wall, and one is free only if all of it was seen to be.
void fuse_viewport(Overlay& overlay, Rect view, const std::function<Occupancy(WorldPos)>& look, int tick);

struct Minimap {
  enum class Dot : std::uint8_t { kNothing, kObstacle, kMover };
  Rect world;  // What it covers.
  int columns = 0, rows = 0;
  std::vector<Dot> dots;  // Row by row.
  // An obstacle is plotted by its top left pixel, and is this many pixels a side.
  int obstacle_size = 1;
};

// An obstacle is recorded as a hint in each cell that it may cover, unless the cell has better evidence.
// Movers are always recorded. A minimap of an impossible size is refused, and changes nothing.
Result<void> fuse_minimap(Overlay& overlay, const Minimap& minimap, int tick);

}  // namespace crewpilot
