// Bakes the waypoint graph of any map, with nothing placed by hand.
#pragma once

#include "maps/map.h"

namespace crewpilot {

// Fills in the map's graph and approaches. It proves that every floor pixel sees a waypoint and that every
// station can be reached; a map for which that cannot hold is bad input.
Result<void> bake_waypoints(Map& map);

// The whole bake.
Result<Map> bake(MapSource source);

}  // namespace crewpilot
