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

// Held and Karp (1962): rest[set][i] is the shortest walk that starts at i and visits the rest of the set.
std::vector<int> StationRanking::tours(std::span<const int> stations, bool and_back) const {
  const int n = static_cast<int>(stations.size());
  std::vector<int> lengths;
  for (const int station : stations) lengths.push_back(to(station));
  if (n > kExactTour) return lengths;

  std::vector<int> legs(std::size_t{1} * n * n);
  for (int i = 0; i < n * n; ++i) legs[i] = between(stations[i / n], stations[i % n]);
  const int all = (1 << n) - 1;
  std::vector<int> rest(std::size_t{1} * (all + 1) * n);
  for (int set = 1; set <= all; ++set) {
    for (int i = 0; i < n; ++i) {
      const int others = set & ~(1 << i);
      if (others == set) continue;
      const int way_back = and_back ? lengths[i] : 0;
      int best = others == 0 ? way_back : INT_MAX;
      for (int j = 0; j < n; ++j) {
        if ((others >> j & 1) != 0) best = std::min(best, legs[i * n + j] + rest[others * n + j]);
      }
      rest[set * n + i] = best;
    }
  }
  for (int i = 0; i < n; ++i) lengths[i] += rest[all * n + i];
  return lengths;
}

}  // namespace crewpilot
