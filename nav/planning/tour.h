// The quickest order in which to touch a set of stations.
#pragma once

#include <span>
#include <vector>

#include "maps/map.h"

namespace crewpilot {

struct Tour {
  int length = 0;   // In pixels of the longer axis, which is time.
  int second = -1;  // The station after the first, or -1.
};

// For each of `stations`, the best tour of them all that starts with it. A station is a rectangle, so the
// walk across it, from where the tour comes in to where it leaves, is counted too. That needs the map's
// distance fields; without them a station is a point, and `second` is -1. With over ten stations, it is only
// the distance to each.
std::vector<Tour> best_tours(const Map& map, WorldPos from, bool flying, std::span<const int> stations);

}  // namespace crewpilot
