// Stands in for the map on a ship that has none, so that the navigator and the policies need no other ways.
#pragma once

#include "nav/ground/bump_sensor.h"
#include "nav/navigator.h"
#include "perception/among_them/mapper.h"

namespace crewpilot::among_them {

class PartialMap {
 public:
  // The mapper must outlive it, and it the navigator's last plan.
  explicit PartialMap(Mapper& mapper);
  PartialMap(const PartialMap&) = delete;
  PartialMap& operator=(const PartialMap&) = delete;

  // A map of what has been found so far: stations, home and sight, with no ground. It changes on any frame.
  [[nodiscard]] SharedMap sketch() const { return sketch_; }
  // Has a new navigator plan on the chart.
  void guide(Navigator& navigator) const;

  // For each frame, once the navigator has observed it. True if the chart is a new one, on which no place
  // that a policy remembers means anything.
  bool update(const Observation& seen, int tick, Navigator& navigator);

 private:
  struct Stay {
    WorldPos at;
    int ticks = 0;
  };

  [[nodiscard]] UnmappedPlanner::Toll tolls() const;
  // By station: how much further than a ghost flies it is to each that may be a task.
  std::vector<int> detours_from(WorldPos from, const Observation& seen, const Terrain& terrain);
  void judge_scale(const Observation& seen, const Overlay& overlay);
  void note_dawdling(const PlayView& view);
  bool measure(const Observation& seen, int tick, const Terrain& terrain);
  void sketch_stations(const Observation& seen, WorldPos here);

  Mapper& mapper_;
  std::shared_ptr<Map> sketch_;
  BumpSensor bumps_;
  int charts_begun_ = 0;
  std::array<Stay, 2> stays_;  // In one corner, and in one room.
  int scale_ = 1;              // About how many usual ships this one would hold, up to a limit.
  int wariness_ = 0;           // Raises the toll of ground that does not look like floor.

  UnmappedPlanner ruler_;
  std::vector<std::vector<int>> detours_;  // From each charted station; empty until that is a task.
  std::vector<int> own_detours_;
  std::vector<Claim> measured_claims_, sketched_claims_;
  int measured_at_ = 0;
  WorldPos sketched_from_;
};

}  // namespace crewpilot::among_them
