// Gives a baked map stations that it was not baked with.
#pragma once

#include <span>

#include "maps/map.h"

namespace crewpilot {

// Makes `areas` the stations that follow the map's first `kept`. The distance fields, which know only the
// baked stations, are dropped. An area with no floor is moved to the nearest waypoint.
void set_added_stations(Map& map, std::size_t kept, std::span<const Rect> areas);

}  // namespace crewpilot
