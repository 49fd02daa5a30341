#include "nav/planning/station_ranking.h"

#include <climits>

#include "nav/planning/graph_search.h"

namespace crewpilot {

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
