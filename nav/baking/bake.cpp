#include "nav/baking/bake.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "nav/planning/graph_search.h"
#include "nav/planning/grid_search.h"
#include "nav/planning/simplify.h"

namespace crewpilot {
namespace {

constexpr int kCornerClearance = 3;  // A mover that lags its route by a pixel or two still gets round.
constexpr int kLongestEdge = 2 * kJoinRadius + 8;
constexpr double kNeedlessDetour = 1.02;  // An edge is left out if two others come this close to it.

double length(Offset d) { return std::sqrt(static_cast<double>(length_squared(d))); }

class WaypointBaker {
 public:
  explicit WaypointBaker(const Map& map) : map_(map), terrain_{&map} {
    // The border makes the map's edge count as wall.
    cv::Mat1b floor(map.floor.height() + 2, map.floor.width() + 2, uchar{0});
    map.floor.bounds().for_each([&](WorldPos p) { floor(p.y + 1, p.x + 1) = map.floor.at(p) ? 1 : 0; });
    cv::distanceTransform(floor, clearance_, cv::DIST_C, cv::DIST_MASK_3, CV_32F);
    clearance_ = clearance_(cv::Rect(1, 1, map.floor.width(), map.floor.height()));
  }

  // Shortest routes bend only at corners that jut into the floor.
  void add_corners() {
    std::vector<std::vector<cv::Point>> outlines;
    std::vector<cv::Vec4i> nesting;
    cv::findContours(clearance_ >= kCornerClearance, outlines, nesting, cv::RETR_CCOMP,
                     cv::CHAIN_APPROX_SIMPLE);
    for (std::size_t i = 0; i < outlines.size() && !too_many(); ++i) {
      std::vector<cv::Point> polygon;
      cv::approxPolyDP(outlines[i], polygon, 1.2, true);
      const bool is_hole = nesting[i][3] >= 0;
      const bool floor_on_positive_side = (cv::contourArea(polygon, true) > 0) != is_hole;
      for (std::size_t k = 0; k < polygon.size(); ++k) {
        const cv::Point in = polygon[k] - polygon[(k + polygon.size() - 1) % polygon.size()];
        const cv::Point out = polygon[(k + 1) % polygon.size()] - polygon[k];
        if ((in.cross(out) > 0) != floor_on_positive_side) graph.add({polygon[k].x, polygon[k].y});
      }
    }
  }

  void add_vents() {
    const MapSource& source = map_.source;
    for (const Vent& vent : source.vents) {
      const Vent* next = source.vent_after(vent);
      const int range = Vent::kUsualRange;
      const auto entrance = terrain_.snap(vent.area.center(), range / 2);
      // A vent that lets its user out beyond the floor is a trap.
      if (next == nullptr || !map_.floor.at(next->area.center())) continue;
      if (!entrance || source.vent_near(*entrance, range) != &vent) continue;
      const int from = graph.add(*entrance);
      graph.add_edge(from, {graph.add(next->area.center()), true});
    }
  }

  // Adds waypoints until every floor pixel sees one.
  void cover_floor() {
    std::optional<WorldPos> last;
    map_.floor.bounds().for_each([&](WorldPos p) {
      if (!map_.floor.at(p) || too_many()) return;
      if (last && chebyshev(*last - p) <= kJoinRadius && terrain_.line_clear(p, *last)) return;
      const std::vector<int> seen = waypoints_in_sight(graph, terrain_, p, 1);
      last = graph.point(seen.empty() ? graph.add(roomiest_near(p)) : seen[0]);
    });
  }

  void connect_neighbours() {
    std::vector<std::tuple<std::int64_t, int, int>> pairs;
    for (int a = 0; a < graph.size(); ++a) {
      for (int b = 0; b < a; ++b) {
        const Offset d = graph.point(a) - graph.point(b);
        if (chebyshev(d) > kLongestEdge || !terrain_.line_clear(graph.point(a), graph.point(b))) continue;
        pairs.emplace_back(length_squared(d), a, b);
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [square, a, b] : pairs) {
      if (!nearly_joined(a, b)) graph.connect(a, b);
    }
  }

  // Joins what sight alone left apart, such as the two ends of a winding crack, by the way over the pixels.
  void connect_islands(int mainland) {
    Distances reached = graph.distances_from(mainland);
    std::vector<bool> hopeless(graph.size());  // On floor that only another spawn point reaches.
    for (int node = 0; node < std::ssize(hopeless); ++node) {
      if (reached[node] != kNoDistance || hopeless[node]) continue;
      int nearest = mainland;
      for (int other = 0; other < graph.size(); ++other) {
        const auto gap = [&](int n) { return length_squared(graph.point(n) - graph.point(node)); };
        if (reached[other] != kNoDistance && gap(other) < gap(nearest)) nearest = other;
      }
      if (join(node, nearest)) {
        reached = graph.distances_from(mainland);
        continue;
      }
      const Distances island = graph.distances_from(node);
      for (std::size_t n = 0; n < hopeless.size(); ++n) hopeless[n] = hopeless[n] || island[n] != kNoDistance;
    }
  }

  [[nodiscard]] bool too_many() const { return graph.size() > WaypointGraph::kMaxNodes; }

  WaypointGraph graph;

 private:
  [[nodiscard]] WorldPos roomiest_near(WorldPos p) const {
    WorldPos best = p;
    Rect::around(p, kJoinRadius / 4).intersection(map_.floor.bounds()).for_each([&](WorldPos q) {
      if (clearance_(q.y, q.x) > clearance_(best.y, best.x) && terrain_.line_clear(p, q)) best = q;
    });
    return best;
  }

  [[nodiscard]] bool nearly_joined(int a, int b) const {
    const double direct = length(graph.point(a) - graph.point(b));
    return std::ranges::any_of(graph.edges(a), [&](WaypointGraph::Edge first) {
      const WorldPos via = graph.point(first.to);
      return !first.jump &&
             length(via - graph.point(a)) + length(graph.point(b) - via) <= direct * kNeedlessDetour &&
             std::ranges::count(graph.edges(first.to), WaypointGraph::Edge{b}) != 0;
    });
  }

  bool join(int from, int to) {
    GridSearch search;
    search.begin(terrain_, graph.point(from), Region::disc(graph.point(to), 0), 1);
    int budget = std::numeric_limits<int>::max();
    if (search.run(terrain_, budget) != GridSearch::Status::kFound) return false;
    for (const WorldPos corner : simplify(search.path(), terrain_, {})) {
      const int next = graph.add(corner);
      graph.connect(std::exchange(from, next), next);
    }
    return true;
  }

  const Map& map_;
  Terrain terrain_;
  cv::Mat1f clearance_;  // Pixels to the nearest wall.
};

}  // namespace

Result<void> bake_waypoints(Map& map) {
  const Terrain terrain{&map};
  WaypointBaker baker(map);
  const auto spawn =
      anchor_in(terrain, Region::disc(map.source.spawn_point(0, 1), 2 * MapSource::kSpawnRadius + 2));
  const int start = baker.graph.add(spawn.value_or(map.source.home));

  std::vector<std::optional<int>> entries;  // By station. None if it has no floor.
  for (const Place& station : map.source.stations) {
    const auto anchor = anchor_in(terrain, {station.area});
    entries.push_back(anchor ? std::optional(baker.graph.add(*anchor)) : std::nullopt);
  }
  baker.add_vents();
  baker.add_corners();
  baker.cover_floor();
  if (!baker.too_many()) {
    baker.connect_neighbours();
    baker.connect_islands(start);
  }
  if (baker.too_many()) {
    return bad_input("its floor needs over {} waypoints; smooth the walk layer", WaypointGraph::kMaxNodes);
  }
  map.graph = std::move(baker.graph);
  map.approaches.clear();
  for (std::size_t station = 0; station < entries.size(); ++station) {
    if (const std::optional<int> node = entries[station]) {
      map.approaches.push_back({*node, map.graph.distances_from(*node)});
    } else {
      map.approaches.push_back({map.graph.nearest(map.source.stations[station].area.center()),
                                Distances(map.graph.size(), kNoDistance)});
    }
  }
  return {};
}

std::vector<std::string> map_warnings(const Map& map) {
  if (map.floor.count() == 0) {
    return {fmt::format(
        "nobody can move on the spawn ring around ({}, {}); move \"home\" or check the walk layer",
        map.source.home.x, map.source.home.y)};
  }
  std::vector<std::string> warnings;
  for (std::size_t station = 0; station < map.approaches.size(); ++station) {
    if (map.approaches[station].distances[0] != kNoDistance) continue;
    const Place& place = map.source.stations[station];
    warnings.push_back(fmt::format(
        "task {} (\"{}\" at {}, {}) cannot be reached from the spawn ring; move it onto the floor", station,
        printable(place.name), place.area.x, place.area.y));
  }
  return warnings;
}

SharedMap with_added_stations(Map map, std::size_t kept, std::span<const Rect> areas) {
  map.fields.reset();
  map.scenery = Scenery(map.scenery.sight());
  map.source.stations.resize(kept + areas.size(), {"Unnamed station"});
  map.approaches.resize(kept + areas.size());
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const std::optional<WorldPos> anchor = anchor_in({&map}, {areas[i]});
    const int node = map.graph.nearest(anchor.value_or(areas[i].center()));
    map.source.stations[kept + i].area =
        anchor ? areas[i] : Rect::around(map.graph.point(node), areas[i].w / 2);
    Approach& approach = map.approaches[kept + i];
    if (approach.node != node || approach.distances.empty())
      approach = {node, map.graph.distances_from(node)};
  }
  return std::make_shared<const Map>(std::move(map));
}

Result<Map> bake(MapSource source) {
  Result<Map> map = bake_layers(std::move(source));
  if (!map) return map;
  if (const auto baked = bake_waypoints(*map); !baked) return error_of(baked);
  return map;
}

}  // namespace crewpilot
