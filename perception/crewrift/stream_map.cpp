#include "perception/crewrift/stream_map.h"

#include <boost/algorithm/string/predicate.hpp>
#include <map>

#include "base/bad_data.h"
#include "base/files.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {
namespace {

constexpr int kMostMarkers = 1000;
constexpr std::string_view kRoomPrefix = "Room ";

const sprite_v1::Sprite& walk_sprite(const sprite_v1::Scene& scene) {
  const sprite_v1::Sprite* walk = scene.sprite(sprite::kWalkability);
  if (walk == nullptr) throw BadData("it has no walkability map");
  return *walk;
}

void add_markers(const sprite_v1::Scene& scene, MapSource& map) {
  std::map<std::string, int> vents_named;
  for (const sprite_v1::Object& marker : scene.objects(object::kMarker, kMostMarkers)) {
    const sprite_v1::Sprite* shape = scene.sprite(marker.sprite);
    if (shape == nullptr) throw BadData("marker {} has no sprite", marker.id);
    const Rect area{marker.at.x, marker.at.y, shape->width, shape->height};
    const std::string& label = shape->label;
    if (label.starts_with(kRoomPrefix)) {
      map.rooms.push_back({printable(label.substr(kRoomPrefix.size())), area});
    } else if (area.intersection(map.bounds()).empty() || std::max(area.w, area.h) > kMaxWorldSize) {
      throw BadData("marker {} is not on the map", marker.id);
    } else if (boost::istarts_with(label, "vent")) {
      const auto group =
          std::find_if(label.rbegin(), label.rend(), [](unsigned char c) { return std::isalnum(c) != 0; });
      map.vents.push_back({area, std::string(1, *group), ++vents_named[label]});
    } else {
      map.stations.push_back({"Task", area});
    }
  }
  if (map.rooms.empty()) throw BadData("it marks no room");
}

}  // namespace

MapSource read_map(const sprite_v1::Scene& scene) {
  const sprite_v1::Sprite& walk = walk_sprite(scene);
  if (const Result<void> size = check_world_size({0, 0, walk.width, walk.height}); !size)
    throw BadData("{}", size.error().message);
  std::string rgba;
  walk.decode(rgba);
  MapSource map{.name = "the server's map"};
  map.walk = Bitmap::from(walk.width, walk.height,
                          [&](WorldPos p) { return rgba[4 * (p.y * walk.width + p.x) + 3] != 0; });
  add_markers(scene, map);
  for (Place& station : map.stations) station.name = map.room_at(station.area.center());
  const auto home =
      std::ranges::find_if(map.rooms, [](const Place& room) { return boost::iequals(room.name, kHomeRoom); });
  map.home = (home != map.rooms.end() ? *home : map.rooms.front()).area.center();
  map.button = button_at(map.home);
  return map;
}

SharedMap MapStore::map_of(const sprite_v1::Scene& scene) {
  sprite_v1::RecordWriter records;
  records.define(sprite::kWalkability, walk_sprite(scene));
  for (const sprite_v1::Object& marker : scene.objects(object::kMarker, kMostMarkers)) {
    records.place(marker);
    if (const sprite_v1::Sprite* shape = scene.sprite(marker.sprite)) records.define(marker.sprite, *shape);
  }
  const std::lock_guard lock(mutex_);
  if (records.bytes() == records_) return map_;
  Result<Map> baked = bake_(read_map(scene));
  if (!baked) throw BadData("{}", baked.error().message);
  warm_fields(*baked);
  records_ = records.bytes();
  return map_ = std::make_shared<const Map>(*std::move(baked));
}

}  // namespace crewpilot::crewrift
