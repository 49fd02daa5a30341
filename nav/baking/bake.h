// Bakes the waypoint graph of any map, with nothing placed by hand.
#pragma once

#include "maps/map.h"

namespace crewpilot {

// Fills in the map's graph and approaches, so that every floor pixel sees a waypoint.
Result<void> bake_waypoints(Map& map);

// A line for each fault that the game lets pass, such as a station that only a ghost can reach.
std::vector<std::string> map_warnings(const Map& map);

// The whole bake.
Result<Map> bake(MapSource source);

}  // namespace crewpilot
