#include "nav/planning/station_distance.h"

#include <climits>

#include "nav/planning/graph_search.h"

namespace crewpilot {

// The path keeps its heading for as long as the distance falls, so that it has few corners.
std::vector<WorldPos> StationDistance::path_from(WorldPos p) const {
  std::vector<WorldPos> path;
  if (left(p) == kFar) return path;
  path.reserve(left(p) + 1);
  path.push_back(p);
  for (int heading = 0, distance = left(p); distance > 0; --distance) {
    constexpr std::array kTurns = {0, 1, 7, 2, 6, 3, 5, 4};
    const auto* turn = std::ranges::find_if(
        kTurns, [&](int by) { return left(p + kCompass[(heading + by) % 8]) < distance; });
    if (turn == kTurns.end()) return {};
    heading = (heading + *turn) % 8;
    path.push_back(p = p + kCompass[heading]);
  }
  return path;
}

StationRanking::StationRanking(const Map& map, WorldPos from, bool flying)
    : map_(map), from_(from), flying_(flying) {
  constexpr int kEntries = 12;
  if (!flying) entries_ = waypoints_in_sight(map.graph, {&map}, from, kEntries);
}

int StationRanking::to(int station) const {
  if (entries_.empty()) return chebyshev(point_of(station) - from_);
  int best = INT_MAX;
  for (const int node : entries_) {
    best =
        std::min(best, chebyshev(map_.graph.point(node) - from_) + map_.approaches[station].distances[node]);
  }
  return best;
}

int StationRanking::between(int a, int b) const {
  return flying_ ? chebyshev(point_of(a) - point_of(b))
                 : map_.approaches[a].distances[map_.approaches[b].node];
}

}  // namespace crewpilot
