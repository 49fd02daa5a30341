// Builds a waypoint graph from the grid as it fills in, for ground that nobody has baked.
#pragma once

#include "nav/ground/terrain.h"

namespace crewpilot {

class GraphGrower {
 public:
  // Brings the graph up to date: a waypoint off every corner of a wall or hint that juts into the floor, and
  // an edge between those that see each other. Only edges that are new, or pass a changed cell, are tested.
  void update(const Terrain& terrain);
  [[nodiscard]] const WaypointGraph& graph() const { return graph_; }

 private:
  // Returns the bounds of the cells that have become walls, or stopped being walls.
  Rect note_walls(const Terrain& terrain);

  SparseGrid<Cell, bool> walls_;  // As of the last update.
  int revision_ = 0;
  WaypointGraph graph_;
};

}  // namespace crewpilot
