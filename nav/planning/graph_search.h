// A* over the waypoint graph.
#pragma once

#include "nav/ground/terrain.h"
#include "nav/settings.h"

namespace crewpilot {

// Baking makes sure that every floor pixel sees a waypoint within this distance on each axis.
inline constexpr int kJoinRadius = 48;

// The waypoints that `p` sees within kJoinRadius, nearest first, and no more than `most`.
std::vector<int> waypoints_in_sight(const WaypointGraph& graph, const Terrain& terrain, WorldPos p, int most);

// A point of `goal` that fits, as near its middle as there is.
std::optional<WorldPos> anchor_in(const Terrain& terrain, Region goal);

// Where a walk from `from` enters `goal` in a straight line, if it can.
std::optional<WorldPos> entry_point(const Terrain& terrain, WorldPos from, Region goal, WorldPos anchor);

// The corners from `from` into `goal`, or nothing. A leg is left blocked where the graph cannot be joined or
// left by sight, or where a new wall crosses an edge: the grid search has to find those.
std::optional<Route> search_graph(const WaypointGraph& graph, const Terrain& terrain, WorldPos from,
                                  Region goal, WorldPos anchor, bool jumps, const NavSettings& settings);

}  // namespace crewpilot
