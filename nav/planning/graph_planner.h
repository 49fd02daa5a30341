// Plans in two tiers: the waypoint graph for the route, and the grid for joining it, leaving it and detours.
#pragma once

#include <tl/expected.hpp>

#include "nav/planning/grid_search.h"
#include "nav/settings.h"

namespace crewpilot {

using Plan = tl::expected<Route, PlanError>;

class GraphPlanner {
 public:
  explicit GraphPlanner(const NavSettings& settings = {}) : settings_(settings) {}

  // `jumps` allows the graph's vent edges.
  void begin(const Terrain& terrain, WorldPos from, Region goal, bool jumps = false);
  // Spends one tick's budget. Nothing means "call again", never "blocked".
  std::optional<Plan> advance(const Terrain& terrain);

  // This planner's own copy of the map's graph, for local edits. The shared map never changes.
  WaypointGraph& edit_graph(const Map& map);

 private:
  void search_next_gap(const Terrain& terrain);
  void search_whole_way(const Terrain& terrain);

  NavSettings settings_;
  std::optional<WaypointGraph> edited_graph_;
  Region goal_;
  Plan plan_;
  std::size_t gap_ = 0;  // The corner that the grid search is finding a way to; 0 for none.
  bool whole_way_ = false;
  GridSearch search_;
};

// Plans at once, whatever it costs.
Plan plan(const Terrain& terrain, WorldPos from, Region goal, bool jumps = false,
          const NavSettings& settings = {});

}  // namespace crewpilot
