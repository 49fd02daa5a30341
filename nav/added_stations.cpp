#include "nav/added_stations.h"

#include <queue>

#include "nav/graph_search.h"

namespace crewpilot {
namespace {

Distances walks_from(const WaypointGraph& graph, int source) {
  Distances distances(graph.size(), kNoDistance);
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
  for (open.emplace(0, source); !open.empty();) {
    const auto [distance, node] = open.top();
    open.pop();
    if (distances[node] != kNoDistance) continue;
    distances[node] = static_cast<std::uint16_t>(std::min(distance, kNoDistance - 1));
    for (const WaypointGraph::Edge edge : graph.edges(node)) {
      if (edge.jump || distances[edge.to] != kNoDistance) continue;
      open.emplace(distance + chebyshev(graph.point(edge.to) - graph.point(node)), edge.to);
    }
  }
  return distances;
}

int waypoint_near(const WaypointGraph& graph, WorldPos p) {
  int best = 0;
  for (int node = 1; node < graph.size(); ++node) {
    if (length_squared(graph.point(node) - p) < length_squared(graph.point(best) - p)) best = node;
  }
  return best;
}

}  // namespace

void set_added_stations(Map& map, std::size_t kept, std::span<const Rect> areas) {
  map.fields.reset();
  map.source.stations.resize(kept + areas.size(), {"Unnamed station"});
  map.approaches.resize(kept + areas.size());
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const std::optional<WorldPos> anchor = anchor_in({&map}, {areas[i]});
    const int node = waypoint_near(map.graph, anchor.value_or(areas[i].center()));
    map.source.stations[kept + i].area =
        anchor ? areas[i] : Rect::around(map.graph.point(node), areas[i].w / 2);
    Approach& approach = map.approaches[kept + i];
    if (approach.node != node || approach.distances.empty()) approach = {node, walks_from(map.graph, node)};
  }
}

}  // namespace crewpilot
