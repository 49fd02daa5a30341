// Compares stations by their baked distances, with no search.
#pragma once

#include <span>
#include <vector>

#include "maps/map.h"

namespace crewpilot {

// Distances are in pixels of the longer axis, which is time. `flying` measures as a ghost goes.
class StationRanking {
 public:
  StationRanking(const Map& map, WorldPos from, bool flying);

  [[nodiscard]] int to(int station) const;
  [[nodiscard]] int between(int a, int b) const;

  // For each of `stations`, the length of the best tour of them all that starts with it, and perhaps ends
  // back here. The tour is exact for up to kExactTour stations; for more, this is only the distance to each.
  static constexpr int kExactTour = 10;
  [[nodiscard]] std::vector<int> tours(std::span<const int> stations, bool and_back = false) const;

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
