#include "nav/baking/added_stations.h"

#include "nav/planning/graph_search.h"

namespace crewpilot {

void set_added_stations(Map& map, std::size_t kept, std::span<const Rect> areas) {
  map.fields.reset();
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
}

}  // namespace crewpilot
