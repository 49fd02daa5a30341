#include "nav/planning/graph_search.h"

#include <climits>
#include <queue>

namespace crewpilot {
namespace {

constexpr int kEntries = 8;
constexpr int kBlockedLegCost = 40 * kCostPerPixel;  // A guess at the detour.
// Aiming a little inside a goal lets the mover cross its edge before it has slowed to a crawl.
constexpr int kEntryDepth = 3;

int nearest_waypoint(const WaypointGraph& graph, const Terrain& terrain, WorldPos p) {
  int best = -1;
  for (int node = 0; node < graph.size(); ++node) {
    const bool nearer =
        best < 0 || length_squared(graph.point(node) - p) < length_squared(graph.point(best) - p);
    if (nearer && terrain.fits(graph.point(node))) best = node;
  }
  return best;
}

class Search {
 public:
  Search(const WaypointGraph& graph, const Terrain& terrain, Region goal, bool jumps,
         const NavSettings& settings)
      : graph_(graph),
        terrain_(terrain),
        goal_(goal),
        jumps_(jumps),
        settings_(settings),
        visits_(graph.size()) {}

  std::optional<Route> run(WorldPos from, WorldPos anchor) {
    std::vector<int> entries = waypoints_in_sight(graph_, terrain_, from, kEntries);
    if (entries.empty()) entries.push_back(nearest_waypoint(graph_, terrain_, from));
    if (entries[0] < 0) return std::nullopt;
    for (const int node : entries) reach(node, {leg_cost(from, graph_.point(node))});

    int exit = -1;
    int best = INT_MAX;
    WorldPos end = anchor;
    while (!open_.empty() && open_.top().first < best) {
      const int node = open_.top().second;
      open_.pop();
      if (std::exchange(visits_[node].closed, true)) continue;
      expand(node);
      const WorldPos here = graph_.point(node);
      if (chebyshev(goal_.gap(here)) > kJoinRadius) continue;
      const auto entry = entry_point(terrain_, here, goal_, anchor);
      const int total = entry ? visits_[node].cost + leg_cost(here, *entry) : INT_MAX;
      if (total < best) std::tie(best, exit, end) = std::tuple{total, node, *entry};
    }
    if (exit < 0) exit = nearest_waypoint(graph_, terrain_, anchor);
    if (!visits_[exit].closed) return std::nullopt;

    Route route{{{end}}};
    for (int node = exit; node >= 0; node = visits_[node].parent) {
      route.corners.push_back({graph_.point(node), visits_[node].jumped});
    }
    route.corners.push_back({from});
    std::ranges::reverse(route.corners);
    return route;
  }

 private:
  struct Visit {
    int cost = INT_MAX;
    int parent = -1;
    bool jumped = false, closed = false;
  };

  [[nodiscard]] int leg_cost(WorldPos a, WorldPos b) const {
    return travel_cost(b - a) + terrain_.penalty(a, b);
  }

  void reach(int node, Visit visit) {
    if (visit.cost >= visits_[node].cost) return;
    visits_[node] = visit;
    // A vent can be shorter than the straight line, so with vents the only admissible estimate is 0.
    open_.emplace(visit.cost + (jumps_ ? 0 : travel_cost(goal_.gap(graph_.point(node)))), node);
  }

  void expand(int node) {
    const WorldPos here = graph_.point(node);
    for (const WaypointGraph::Edge edge : graph_.edges(node)) {
      const WorldPos there = graph_.point(edge.to);
      if (visits_[edge.to].closed || (edge.jump && !jumps_) || !terrain_.fits(there)) continue;
      int cost = edge.jump ? settings_.jump_cost * kCostPerPixel : leg_cost(here, there);
      if (!edge.jump && !terrain_.is_plain() && !terrain_.line_clear(here, there)) cost += kBlockedLegCost;
      reach(edge.to, {visits_[node].cost + cost, node, edge.jump});
    }
  }

  const WaypointGraph& graph_;
  const Terrain& terrain_;
  Region goal_;
  bool jumps_;
  const NavSettings& settings_;
  std::vector<Visit> visits_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open_;
};

}  // namespace

std::vector<int> waypoints_in_sight(const WaypointGraph& graph, const Terrain& terrain, WorldPos p,
                                    int most) {
  std::vector<std::pair<int, int>> near;
  for (int node = 0; node < graph.size(); ++node) {
    const Offset d = graph.point(node) - p;
    if (chebyshev(d) <= kJoinRadius) near.emplace_back(travel_cost(d), node);
  }
  std::ranges::sort(near);
  std::vector<int> seen;
  for (const auto& [cost, node] : near) {
    if (std::ssize(seen) < most && terrain.line_clear(p, graph.point(node))) seen.push_back(node);
  }
  return seen;
}

std::optional<WorldPos> anchor_in(const Terrain& terrain, Region goal) {
  const WorldPos middle = goal.core.center();
  if (terrain.fits(middle)) return middle;
  std::optional<WorldPos> best;
  goal.bounds().for_each([&](WorldPos p) {
    if (best && length_squared(p - middle) >= length_squared(*best - middle)) return;
    if (goal.contains(p) && terrain.fits(p)) best = p;
  });
  return best;
}

std::optional<WorldPos> entry_point(const Terrain& terrain, WorldPos from, Region goal, WorldPos anchor) {
  const Rect inner = goal.core.grown(-kEntryDepth);
  if (!inner.empty() && terrain.line_clear(from, inner.clamp(from))) return inner.clamp(from);
  if (terrain.line_clear(from, anchor)) return anchor;
  return std::nullopt;
}

std::optional<Route> search_graph(const WaypointGraph& graph, const Terrain& terrain, WorldPos from,
                                  Region goal, WorldPos anchor, bool jumps, const NavSettings& settings) {
  return Search(graph, terrain, goal, jumps, settings).run(from, anchor);
}

}  // namespace crewpilot
