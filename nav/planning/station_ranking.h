// Compares stations by their baked distances, with no search.
#pragma once

#include "maps/map.h"

namespace crewpilot {

// Distances are in pixels of the longer axis, which is time. With `flying`, they are straight through walls.
class StationRanking {
 public:
  StationRanking(const Map& map, WorldPos from, bool flying);

  [[nodiscard]] int to(int station) const;
  [[nodiscard]] int between(int a, int b) const;

 private:
  [[nodiscard]] WorldPos point_of(int station) const {
    return map_.graph.point(map_.approaches[station].node);
  }

  const Map& map_;
  WorldPos from_;
  bool flying_;
  std::vector<int> entries_;  // Waypoints in sight.
};

}  // namespace crewpilot
