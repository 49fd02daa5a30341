// Bakes the waypoint graph of any map, with nothing placed by hand.
#pragma once

#include "maps/map.h"

namespace crewpilot {

// Fills in the map's graph and approaches, so that every floor pixel sees a waypoint.
Result<void> bake_waypoints(Map& map);

// A line for each fault that the game lets pass, such as a station that only a ghost can reach.
std::vector<std::string> map_warnings(const Map& map);

// A copy of `map` in which `areas` follow its first `kept` stations; one with no floor moves to the nearest
// waypoint. The copy has no distance fields, and of the scenery only sight, so that it is cheap to copy
// again.
SharedMap with_added_stations(Map map, std::size_t kept, std::span<const Rect> areas);

// The whole bake.
Result<Map> bake(MapSource source);

}  // namespace crewpilot
