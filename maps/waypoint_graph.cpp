#include "maps/waypoint_graph.h"

#include <queue>

namespace crewpilot {

int WaypointGraph::nearest(WorldPos p) const {
  const auto found = std::ranges::min_element(points_, {}, [p](WorldPos q) { return length_squared(q - p); });
  return static_cast<int>(found - points_.begin());
}

Distances WaypointGraph::distances_from(int source) const {
  Distances distances(size(), kNoDistance);
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
  for (open.emplace(0, source); !open.empty();) {
    const auto [distance, node] = open.top();
    open.pop();
    if (distances[node] != kNoDistance) continue;
    distances[node] = static_cast<std::uint16_t>(std::min(distance, kNoDistance - 1));
    for (const Edge edge : edges(node)) {
      if (edge.jump || distances[edge.to] != kNoDistance) continue;
      open.emplace(distance + chebyshev(point(edge.to) - point(node)), edge.to);
    }
  }
  return distances;
}

int WaypointGraph::add(WorldPos p) {
  const auto found = std::find(points_.begin(), points_.end(), p);
  if (found != points_.end()) return static_cast<int>(found - points_.begin());
  points_.push_back(p);
  edges_.emplace_back();
  return size() - 1;
}

void WaypointGraph::connect(int a, int b) {
  add_edge(a, {b});
  add_edge(b, {a});
}

void WaypointGraph::add_edge(int from, Edge edge) {
  std::vector<Edge>& out = edges_[from];
  if (edge.to != from && std::find(out.begin(), out.end(), edge) == out.end()) out.push_back(edge);
}

}  // namespace crewpilot
