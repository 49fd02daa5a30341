// Distances to stations: exact ones from the fields, and baked ones for comparing stations with no search.
#pragma once

#include "maps/map.h"
#include "nav/planning/route.h"

namespace crewpilot {

// The distance left to a station. It points into the map, which must have distance fields and outlive it.
class StationDistance {
 public:
  static constexpr int kFar = StationFields::kFar;

  // With `flying`, distances are straight through walls.
  StationDistance(const Map& map, int station, bool flying)
      : area_(map.source.stations[station].area), field_(flying ? nullptr : &map.fields->to(station)) {}

  [[nodiscard]] Rect area() const { return area_; }
  [[nodiscard]] int left(WorldPos p) const {
    return field_ != nullptr ? field_->at(p) : chebyshev(area_.clamp(p) - p);
  }
  // One shortest way there, pixel by pixel. Empty if the field does not lead all the way.
  [[nodiscard]] std::vector<WorldPos> path_from(WorldPos p) const;

 private:
  Rect area_;
  const StationFields::Field* field_;
};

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
