// Plans in two tiers: the waypoint graph for the route, and the grid for joining it, leaving it and detours.
#pragma once

#include "nav/exploring/graph_grower.h"
#include "nav/planning/grid_search.h"
#include "nav/planning/planner.h"
#include "nav/settings.h"

namespace crewpilot {

class GraphPlanner final : public Planner {
 public:
  // With a `grower` it uses that one's graph, and otherwise the map's.
  explicit GraphPlanner(const NavSettings& settings = {}, std::optional<GraphGrower> grower = {})
      : settings_(settings), grower_(std::move(grower)) {}

  void prepare(const Terrain& terrain) override {
    if (grower_) grower_->update(terrain);
  }
  void begin(const Terrain& terrain, WorldPos from, Region goal, bool jumps) override;
  std::optional<Plan> advance(const Terrain& terrain, Overlay& /*overlay*/) override;

 private:
  void search_next_gap(const Terrain& terrain);
  void search_whole_way(const Terrain& terrain);

  NavSettings settings_;
  std::optional<GraphGrower> grower_;
  Region goal_;
  Plan plan_;
  std::size_t gap_ = 0;  // The corner that the grid search is finding a way to; 0 for none.
  bool whole_way_ = false;
  GridSearch search_;
};

}  // namespace crewpilot
