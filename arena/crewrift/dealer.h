// The real server's deal: the same seed gives the same roles and tasks.
#pragma once

#include <memory>

#include "arena/among_them/dealer.h"
#include "maps/map_source.h"

namespace crewpilot::crewrift {

// A map's stations, and the walks that the deal makes about equal for every crewmate.
class TaskPool {
 public:
  explicit TaskPool(const MapSource& map);

  // The furthest from home first.
  [[nodiscard]] const std::vector<int>& stations() const { return by_depth_; }
  // In pixels, for always going to the nearest station that is left.
  [[nodiscard]] int cost(std::vector<int> hand) const;

 private:
  std::vector<WorldPos> points_;  // By station.
  std::vector<int> depths_;
  std::vector<int> by_depth_;
};

among_them::Dealer make_dealer(std::shared_ptr<const TaskPool> pool, std::uint64_t seed);

}  // namespace crewpilot::crewrift
