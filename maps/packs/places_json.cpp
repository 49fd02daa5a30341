#include "maps/packs/places_json.h"

#include <climits>
#include <nlohmann/json.hpp>

#include "maps/grid.h"

namespace crewpilot {
namespace {

constexpr std::size_t kMaxPlaces = 1000;  // Of each kind.

WorldPos read_point(const JsonField& field, Rect bounds) {
  return {field["x"].integer(bounds.x, bounds.right() - 1),
          field["y"].integer(bounds.y, bounds.bottom() - 1)};
}

Rect read_rect(const JsonField& field, Rect bounds) {
  const WorldPos corner = read_point(field, bounds);
  return {corner.x, corner.y, field["w"].integer(1, bounds.right() - corner.x),
          field["h"].integer(1, bounds.bottom() - corner.y)};
}

std::string name_in(const JsonField& field, const std::string& otherwise) {
  const auto name = field.find("name");
  return name ? name->text() : otherwise;
}

nlohmann::json to_json(Rect r) { return {{"x", r.x}, {"y", r.y}, {"w", r.w}, {"h", r.h}}; }

nlohmann::json to_json(const std::vector<Place>& places) {
  nlohmann::json list = nlohmann::json::array();
  for (const Place& place : places) list.emplace_back(to_json(place.area))["name"] = place.name;
  return list;
}

}  // namespace

void read_places(const JsonField& root, Rect bounds, MapSource& map) {
  map.name = name_in(root, "Unnamed");
  map.button = read_rect(root["button"], bounds);
  map.home = read_point(root["home"], bounds);
  for (const JsonField& task : root["tasks"].items(kMaxPlaces)) {
    map.stations.push_back({name_in(task, "Task"), read_rect(task, bounds)});
  }
  for (const JsonField& vent : root.items_of("vents", kMaxPlaces)) {
    map.vents.push_back(
        {read_rect(vent, bounds), vent["group"].text(), vent["groupIndex"].integer(1, INT_MAX - 1)});
  }
  // A room only names a place in chat, so it may overhang the map.
  for (const JsonField& room : root.items_of("rooms", kMaxPlaces)) {
    map.rooms.push_back({name_in(room, "Room"), read_rect(room, bounds.grown(kMaxWorldSize))});
  }
}

std::string write_places(const MapSource& map) {
  nlohmann::json vents = nlohmann::json::array();
  for (const Vent& vent : map.vents) {
    vents.emplace_back(to_json(vent.area)).update({{"group", vent.group}, {"groupIndex", vent.index}});
  }
  return nlohmann::json{{"name", map.name},
                        {"button", to_json(map.button)},
                        {"home", {{"x", map.home.x}, {"y", map.home.y}}},
                        {"tasks", to_json(map.stations)},
                        {"vents", vents},
                        {"rooms", to_json(map.rooms)}}
      .dump();
}

}  // namespace crewpilot
