#include "nav/exploring/graph_grower.h"

namespace crewpilot {
namespace {

constexpr int kClearance = 2;  // Between a corner and a body at its waypoint.
constexpr int kLongestLink = 80;

std::vector<WorldPos> corners_in(const Terrain& terrain) {
  const Overlay& overlay = *terrain.overlay;
  const auto is_wall = [&](Cell cell) { return overlay.at(cell).state == Occupancy::kWall; };
  std::vector<WorldPos> corners;
  overlay.bounds().for_each([&](Cell cell) {
    if (!is_wall(cell)) return;
    for (const Offset out : {Offset{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
      if (is_wall(cell + Offset{out.x, 0}) || is_wall(cell + Offset{0, out.y}) || is_wall(cell + out))
        continue;
      const Rect around = pixels_of(cell).grown(kClearance);
      const WorldPos corner{out.x > 0 ? around.right() : around.x - terrain.footprint.w,
                            out.y > 0 ? around.bottom() : around.y - terrain.footprint.h};
      if (terrain.fits(corner)) corners.push_back(corner);
    }
  });
  return corners;
}

int node_at(const WaypointGraph& graph, WorldPos p) {
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.point(node) == p) return node;
  }
  return -1;
}

}  // namespace

Rect GraphGrower::note_walls(const Terrain& terrain) {
  CellRect changed;
  terrain.overlay->bounds().for_each([&](Cell cell) {
    const CellRecord seen = terrain.overlay->at(cell);
    const bool is_wall = seen.state == Occupancy::kWall && !seen.is_hint();
    if (is_wall == walls_.at(cell)) return;
    walls_.edit(cell) = is_wall;
    changed = changed.hull({cell.x, cell.y, 1, 1});
  });
  return pixels_of(changed);
}

void GraphGrower::update(const Terrain& terrain) {
  if (terrain.overlay == nullptr) return;
  if (std::exchange(revision_, terrain.overlay->revision()) == terrain.overlay->revision()) return;
  const Terrain ground{terrain.map, terrain.overlay, terrain.footprint};  // Bodies come and go.
  const Rect changed = note_walls(ground);

  const WaypointGraph old = std::exchange(graph_, {});
  std::vector<int> old_nodes;
  for (const WorldPos corner : corners_in(ground)) {
    if (graph_.add(corner) == std::ssize(old_nodes)) old_nodes.push_back(node_at(old, corner));
  }
  const auto sees = [&](int a, int b) {
    const Rect swept = ground.footprint.at(graph_.point(a)).hull(ground.footprint.at(graph_.point(b)));
    if (old_nodes[a] >= 0 && old_nodes[b] >= 0 && swept.intersection(changed).empty())
      return std::ranges::count(old.edges(old_nodes[a]), WaypointGraph::Edge{old_nodes[b]}) > 0;
    return ground.line_clear(graph_.point(a), graph_.point(b));
  };
  for (int a = 0; a < graph_.size(); ++a) {
    for (int b = 0; b < a; ++b) {
      if (chebyshev(graph_.point(a) - graph_.point(b)) <= kLongestLink && sees(a, b)) graph_.connect(a, b);
    }
  }
}

}  // namespace crewpilot
