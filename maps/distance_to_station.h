// How far one station is, on any map.
#pragma once

#include "maps/map.h"

namespace crewpilot {

// In pixels of the longer axis. It is the walk if the map has the station's field, and else a straight line,
// as it is for one who `flies` through walls.
inline int distance_to_station(const Map& map, WorldPos from, int station, bool flies) {
  const int walk = !flies && map.fields ? map.fields->to(station).at(from) : StationFields::kFar;
  return walk < StationFields::kFar ? walk : chebyshev(map.source.stations[station].area.clamp(from) - from);
}

}  // namespace crewpilot
