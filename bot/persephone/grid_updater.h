// Keeps an occupancy grid up to date with what a perceiver has seen.
#pragma once

#include "perception/grid_fusion.h"
#include "perception/persephone/perceiver.h"

namespace crewpilot::persephone {

class GridUpdater {
 public:
  // After every frame, with the same overlay: writes hints from the minimap, walls and floor from the
  // viewport, and players from both. In another room or game it starts the overlay afresh, and returns true.
  bool update(const Perceiver& perceiver, Overlay& overlay, int tick);

 private:
  void add_players(const WorldView& view, Rect room, Overlay& overlay, int tick);

  std::array<int, 3> shown_{};  // The game, the room and the room's size that the overlay is of.
  Minimap movers_;
};

}  // namespace crewpilot::persephone
