#include "tests/support/ships.h"

#include <numeric>

#include "base/random.h"
#include "maps/builtin/builtin.h"
#include "tests/support/maps.h"

namespace crewpilot::test {
namespace {

// A ship of this size, each of whose pixels is the pixel of `ship` that origin_of() gives. It has no places.
template <class OriginOf>
MapSource resampled(const MapSource& ship, int width, int height, OriginOf origin_of) {
  MapSource made{.name = ship.name, .picture = Image(width, height, 0), .art = ship.art};
  made.picture.bounds().for_each([&](WorldPos p) { made.picture.at(p) = ship.picture.at(origin_of(p)); });
  made.walk = Bitmap::from(width, height, [&](WorldPos p) { return ship.walk.at(origin_of(p)); });
  made.walls = Bitmap::from(width, height, [&](WorldPos p) { return ship.walls.at(origin_of(p)); });
  return made;
}

void cut_corridor(MapSource& ship, Rect floor) {
  constexpr Color kWall = 1, kFloor = 13, kSpeck = 6;
  const bool is_level = floor.w > floor.h;
  const Rect walled = is_level ? Rect{floor.x, floor.y - 4, floor.w, floor.h + 8}
                               : Rect{floor.x - 4, floor.y, floor.w + 8, floor.h};
  Random noise(floor.x + floor.y);
  walled.for_each([&](WorldPos p) {
    if (ship.walk.at(p)) return;
    const bool is_floor = floor.contains(p);
    ship.walk.set(p, is_floor);
    ship.walls.set(p, !is_floor);
    ship.picture.at(p) = !is_floor ? kWall : noise.below(16) == 0 ? kSpeck : kFloor;
  });
}

}  // namespace

MapSource with_floor(MapSource ship, Color color, int patch) {
  ship.bounds().for_each([&](WorldPos p) {
    const bool is_painted = patch == 0 || Random(p.x / patch * 1000 + p.y / patch).below(2) == 0;
    if (is_painted && ship.walk.at(p)) ship.picture.at(p) = color;
  });
  return ship;
}

MapSource with_palette(MapSource ship, std::uint64_t seed) {
  std::vector<Color> palette(kColorCount);
  std::iota(palette.begin(), palette.end(), 0);
  Random(seed).shuffle(palette);
  for (Color& color : ship.picture.pixels) color = palette[color];
  return ship;
}

MapSource scaled(const MapSource& ship, int times) {
  MapSource made = resampled(ship, ship.picture.width * times, ship.picture.height * times, [&](WorldPos p) {
    return WorldPos{p.x / times, p.y / times};
  });
  const auto grown = [&](Rect r) { return Rect{r.x * times, r.y * times, r.w * times, r.h * times}; };
  // The spawn ring keeps its size, so it might fit on the table that it used to surround.
  made.home = grown(Rect::around(ship.spawn_point(0, 1), 0)).origin();
  made.button = grown(ship.button);
  for (const Place& station : ship.stations) made.stations.push_back({station.name, grown(station.area)});
  return made;
}

MapSource tiled_petrel(int columns, int rows) {
  const MapSource ship = builtin_ship();
  const Rect tile = ship.bounds();
  MapSource made = resampled(ship, tile.w * columns, tile.h * rows, [&](WorldPos p) {
    return WorldPos{p.x % tile.w, p.y % tile.h};
  });
  made.home = ship.home;
  made.button = ship.button;
  Rect{0, 0, columns, rows}.for_each([&](WorldPos at) {
    const auto moved = [&](Rect r) { return Rect{r.x + at.x * tile.w, r.y + at.y * tile.h, r.w, r.h}; };
    for (const Place& station : ship.stations) made.stations.push_back({station.name, moved(station.area)});
    // From the engine room to the next bridge, and from the cabins to the next laboratory.
    if (at.x + 1 < columns) cut_corridor(made, moved({820, 262, 200, 22}));
    if (at.y + 1 < rows) cut_corridor(made, moved({560, 470, 22, 150}));
  });
  return made;
}

MapSource random_rooms(int columns, int rows, int pitch, std::uint64_t seed) {
  constexpr int kSquare = 16;
  const int side = pitch / kSquare;
  Random random(seed);
  std::vector<std::string> plan(std::size_t{1} * rows * side,
                                std::string(std::size_t{1} * columns * side, '#'));
  const auto middle = [&](WorldPos room) {
    return WorldPos{room.x * side + side / 2, room.y * side + side / 2};
  };
  const auto clear = [&](Rect area) { area.for_each([&](WorldPos p) { plan[p.y][p.x] = '.'; }); };
  const auto join = [&](WorldPos a, WorldPos b) {
    clear(Rect{middle(a).x, middle(a).y, 2, 2}.hull({middle(b).x, middle(b).y, 2, 2}));
  };
  const Rect rooms{0, 0, columns, rows};
  rooms.for_each([&](WorldPos room) {
    const bool goes_west = room.x > 0 && (room.y == 0 || random.below(3) > 0);
    if (goes_west) join(room, room - Offset{1, 0});
    if (room.y > 0 && (!goes_west || random.below(2) == 0)) join(room, room - Offset{0, 1});
  });
  rooms.for_each([&](WorldPos room) {
    const Rect floor = Rect::around(middle(room), random.between(3, std::min(6, side / 2 - 2)));
    clear(floor);
    plan[floor.y + 1][floor.x + random.below(floor.w)] = 'T';
    plan[floor.bottom() - 2][floor.x + 1 + random.below(floor.w - 2)] = 'o';
  });
  plan[side / 2][side / 2] = 'H';
  return draw_source(plan, kSquare);
}

}  // namespace crewpilot::test
