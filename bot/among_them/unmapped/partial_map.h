// Turns the mapper's chart into what the navigator and the policies expect, on a ship that has no map.
#pragma once

#include "nav/navigator.h"
#include "nav/planning/unmapped_planner.h"
#include "perception/among_them/mapper.h"

namespace crewpilot::among_them {

class PartialMap {
 public:
  // The mapper must outlive it.
  explicit PartialMap(const Mapper& mapper);
  PartialMap(const PartialMap&) = delete;
  PartialMap& operator=(const PartialMap&) = delete;

  // The stations and home found so far, with no ground; its sight looks at the mapper's chart. Any update()
  // may replace it with a new map.
  [[nodiscard]] const SharedMap& map() const { return map_; }
  // For an UnmappedPlanner, which must not plan once this object is gone.
  [[nodiscard]] UnmappedPlanner::CellCost cell_costs() const;

  // For each frame, once the navigator has observed it and the mapper has had its `bumps`. True if the chart
  // is a new one, so that the positions which a policy remembers are void.
  bool update(const Observation& seen, int bumps, int tick, Navigator& navigator);

 private:
  struct Stay {
    WorldPos at;
    int ticks = 0;
  };

  // By station: how much longer the walk is than the straight line, for each that may be a task.
  std::vector<int> detours_from(WorldPos from, const Observation& seen, const Terrain& terrain);
  void judge_scale(const Observation& seen, const Overlay& overlay);
  void note_lingering(const PlayView& view);
  bool measure(const Observation& seen, int tick, const Terrain& terrain);
  void add_stations(const Observation& seen, WorldPos here, Map& map);
  void update_map(const Observation& seen, WorldPos here, bool has_measured);

  const Mapper& mapper_;
  SharedMap map_;
  int charts_begun_ = 0;
  std::array<Stay, 2> stays_;  // How long it has stayed within a small radius, and a large one.
  int scale_ = 1;              // About how many usual ships this one would hold, up to a limit.
  int wariness_ = 0;           // Raises the cost of ground that does not look like floor.

  UnmappedPlanner distance_search_;
  std::vector<std::vector<int>> detours_;  // From each charted station; empty until that is a task.
  std::vector<int> own_detours_;
  std::vector<Claim> measured_claims_, mapped_claims_;
  int measured_at_ = 0;
  WorldPos mapped_from_;  // Where the bot was when map_ got its distances.
};

}  // namespace crewpilot::among_them
