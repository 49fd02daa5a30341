// A* over the ground itself, a budget of nodes at a time.
#pragma once

#include "nav/ground/terrain.h"

namespace crewpilot {

class GridSearch {
 public:
  enum class Status { kSearching, kFound, kUnreachable };

  // `from` must fit. It moves a whole cell a step. If that finds nothing on a map with exact pixels, it
  // searches those, because a cell that is part wall can close a real gap.
  void begin(const Terrain& terrain, WorldPos from, Region goal, int stride = kCellSize);
  // Expands at most `budget` nodes, and takes what it used off the budget.
  Status run(const Terrain& terrain, int& budget);

  // After kFound: the way from the start into the goal, in steps that are all clear.
  [[nodiscard]] std::vector<WorldPos> path() const;

 private:
  struct Node {
    int cost = -1;             // -1 until it is reached.
    std::int8_t arrival = -1;  // An index into kCompass; -1 at the start.
  };
  struct Open {
    int estimate = 0, cost = 0;
    WorldPos at;
  };

  [[nodiscard]] Cell key(WorldPos p) const { return {(p.x - from_.x) / stride_, (p.y - from_.y) / stride_}; }
  [[nodiscard]] Node node_at(WorldPos p) const { return nodes_.at(key(p)); }
  void reach(WorldPos p, Node node);
  bool finishes_at(const Terrain& terrain, WorldPos p);

  WorldPos from_, last_, end_;
  Region goal_;
  Rect limits_;  // Unknown ground has no edge, so the search needs one.
  int stride_ = kCellSize;
  SparseGrid<Cell, Node> nodes_;
  std::vector<Open> open_;  // A heap.
};

}  // namespace crewpilot
