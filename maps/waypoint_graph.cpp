#include "maps/waypoint_graph.h"

namespace crewpilot {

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

void WaypointGraph::disconnect(int a, int b) {
  std::erase(edges_[a], Edge{b});
  std::erase(edges_[b], Edge{a});
}

void WaypointGraph::add_edge(int from, Edge edge) {
  std::vector<Edge>& out = edges_[from];
  if (edge.to != from && std::find(out.begin(), out.end(), edge) == out.end()) out.push_back(edge);
}

}  // namespace crewpilot
