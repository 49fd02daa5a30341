#include "maps/map.h"

#include <opencv2/imgproc.hpp>
#include <set>

namespace crewpilot {
namespace {

// A walk layer may also cover space outside the hull. Players slide diagonally, so pixels that touch at a
// corner are connected.
Bitmap floor_of(const MapSource& source) {
  const Rect bounds = source.bounds();
  cv::Mat1b walk(bounds.h, bounds.w);
  bounds.for_each([&](WorldPos p) { walk(p.y, p.x) = source.walk.at(p) ? 1 : 0; });
  cv::Mat1i regions;
  cv::connectedComponents(walk, regions, 8, CV_32S);

  std::set<int> spawned_in;
  for (int slots = 1; slots <= MapSource::kMostSpawnPoints; ++slots) {
    for (int slot = 0; slot < slots; ++slot) {
      const WorldPos p = source.spawn_point(slot, slots);
      if (source.walk.at(p)) spawned_in.insert(regions(p.y, p.x));
    }
  }
  return Bitmap::from(bounds.w, bounds.h, [&](WorldPos p) { return spawned_in.contains(regions(p.y, p.x)); });
}

}  // namespace

Result<Map> bake_layers(MapSource source) {
  if (const auto size = check_world_size(source.bounds()); !size) return error_of(size);
  Map map;
  map.floor = floor_of(source);
  map.grid = Grid::from_floor(map.floor).value();
  map.source = std::move(source);
  derive_scenery_and_fields(map);
  return map;
}

void derive_scenery_and_fields(Map& map) {
  const MapSource& source = map.source;
  if (source.lacks_picture()) {
    const auto is_wall = [&](WorldPos p) {
      return source.has_walls() ? source.walls.at(p) : !source.walk.at(p);
    };
    map.scenery = Scenery(Sight(Bitmap::from(source.walk.width(), source.walk.height(), is_wall)));
  } else {
    map.scenery = Scenery(source);
  }
  map.fields = StationFields::of(map.floor, map.source.stations);
}

void warm_field(const Map& map, int turn) {
  const auto stations = static_cast<int>(map.source.stations.size());
  if (map.fields && stations > 0) static_cast<void>(map.fields->to(turn % stations));
}

void warm_fields(const Map& map) {
  for (int station = 0; station < std::ssize(map.source.stations); ++station) warm_field(map, station);
}

Map art_only(const Art& art) {
  Map map;
  map.source.name = "no map";
  map.source.art = art;
  return map;
}

}  // namespace crewpilot
