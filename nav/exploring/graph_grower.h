// Builds a waypoint graph from the grid as it fills in, for ground that nobody has baked.
#pragma once

#include "nav/ground/terrain.h"

namespace crewpilot {

class GraphGrower {
 public:
  // Brings `graph` up to date: a waypoint off every corner of a wall or hint that juts into the floor, and an
  // edge between those that see each other. Only edges that are new, or pass a changed cell, are looked at.
  void update(const Terrain& terrain, WaypointGraph& graph);

  // How many lines it has had to test, over all updates.
  [[nodiscard]] int lines_tested() const { return lines_tested_; }

 private:
  // Returns what holds every cell that has become a wall, or stopped being one.
  Rect note_walls(const Terrain& terrain);

  SparseGrid<Cell, bool> walls_;  // As of the last update.
  int revision_ = 0;
  int lines_tested_ = 0;
};

}  // namespace crewpilot
