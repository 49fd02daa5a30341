#include "tests/support/maps.h"

#include <map>
#include "arena/crewrift/parts.h"
#include "game/crewrift/vocabulary.h"

#include "base/random.h"
#include "maps/builtin/builtin.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"
#include "tests/support/paths.h"

namespace crewpilot::test {
namespace {

SharedMap cached(const std::string& argument) {
  static std::map<std::string, SharedMap> maps;
  SharedMap& map = maps[argument];
  if (!map) map = load_map(argument, MapCache()).value();
  return map;
}

template <class Predicate>
Bitmap bitmap_of(const std::vector<std::string>& rows, int scale, Predicate&& is_set) {
  return Bitmap::from(static_cast<int>(rows[0].size()) * scale, static_cast<int>(rows.size()) * scale,
                      [&](WorldPos p) { return is_set(rows[p.y / scale][p.x / scale]); });
}

}  // namespace

SharedMap real_map(const std::string& file) { return cached(game_data() / "data" / file); }
SharedMap petrel() { return cached(""); }

MapSource draw_source(const std::vector<std::string>& rows, int scale) {
  MapSource map{.name = "Drawn", .art = builtin_art()};
  map.walk = bitmap_of(rows, scale, [](char c) { return c != '#' && c != 'o'; });
  map.walls = bitmap_of(rows, scale, [](char c) { return c == '#'; });
  map.picture = Image(map.walk.width(), map.walk.height(), 0);
  map.button = {0, 0, 1, 1};
  Random noise(rows.size());
  map.bounds().for_each([&](WorldPos p) {
    const char c = rows[p.y / scale][p.x / scale];
    const bool speck = c != '_' && c != '#' && noise.below(16) == 0;
    map.picture.at(p) = c == '#' ? 5 : speck ? 6 : c == 'o' ? 9 : 13;
    if (p.x % scale != 0 || p.y % scale != 0) return;
    const Rect square{p.x, p.y, scale, scale};
    if (c == 'H') map.home = square.center();
    if (c == 'B') map.button = square;
    if (c == 'T') map.stations.push_back({"Task", square});
    if (c >= '1' && c <= '9') map.vents.push_back({square, "A", c - '0'});
  });
  const Rect west{0, 0, map.picture.width / 2, map.picture.height};
  map.rooms = {{"West", west}, {"East", {west.w, 0, west.w, west.h}}};
  return map;
}

SharedMap draw_map(const std::vector<std::string>& rows, int scale) {
  return std::make_shared<const Map>(bake(draw_source(rows, scale)).value());
}

Map ground_of(const std::vector<std::string>& rows, int scale) {
  return ground_of(bitmap_of(rows, scale, [](char c) { return c != '#'; }));
}

among_them::Parts crewrift_parts(const MapSource& drawn) {
  static const crewrift::Ship kOurs = crewrift::builtin_ship();
  crewrift::Ship ship = kOurs;
  ship.map = drawn;
  ship.map.rooms = {{std::string(crewrift::kHomeRoom), Rect::around(drawn.home, 40)}};
  ship.map.button = crewrift::button_at(drawn.home);
  ship.picture = RgbaImage(drawn.bounds().w, drawn.bounds().h);
  ship.shadow = drawn.picture;
  ship.vent_names.assign(drawn.vents.size(), "vent1");
  return crewrift::make_parts(ship, std::make_shared<const Map>(bake_layers(ship.map).value()));
}

Map ground_of(const Bitmap& floor) { return {.floor = floor, .grid = Grid::from_floor(floor).value()}; }

Bitmap random_floor(int size, int obstacles, std::uint64_t seed) {
  Random random(seed);
  Bitmap floor = Bitmap::from(size, size, [](WorldPos) { return true; });
  for (int i = 0; i < obstacles; ++i) {
    const Offset thin{random.between(1, 5), random.between(1, size / 3)};
    const Offset extent = random.below(2) == 0 ? thin : Offset{thin.y, thin.x};
    Rect{random.below(size), random.below(size), extent.x, extent.y}.for_each(
        [&](WorldPos p) { floor.set(p, false); });
  }
  return floor;
}

std::vector<WorldPos> pixels_in(const Bitmap& floor) {
  std::vector<WorldPos> pixels;
  floor.bounds().for_each([&](WorldPos p) {
    if (floor.at(p)) pixels.push_back(p);
  });
  return pixels;
}

}  // namespace crewpilot::test
