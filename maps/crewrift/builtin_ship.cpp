#include <map>

#include "game/crewrift/vocabulary.h"
#include "maps/builtin/builtin.h"
#include "maps/builtin/ink.h"
#include "maps/builtin/sheet.h"
#include "maps/crewrift/ship.h"

namespace crewpilot::crewrift {
namespace {

// Our robot at this game's size, and its wreck. 3 is the tint and 9 its shade, and 7 is a lamp.
constexpr std::string_view kLargeRobots = R"(
..070........... ................
..010........... ............e...
..010000000000.. ........1...e...
.03333333333330. .7......1.......
0193333222322230 .01....1........
0193333200320030 ..01...1........
0193333200320030 ..000000000000..
.09333333333330. .03333333333330.
..000001100000.. 0330303333030330
...0933333330... 1333033333303331
..019337733310.. 0330303333030330
..019333333310.. 0333333333333330
..009933333300.. .09999999999990.
.01515151515110. ..000000000000..
.01151515151510. .0151510.015150.
..000000000000.. ..00000...0000..
)";

constexpr std::string_view kButtonIcon = R"(
............
....0000....
..00333300..
.0332233330.
.0323333330.
.0933333390.
010999999010
011000000110
0d11111111d0
0dddddddddd0
.0dddddddd0.
..00000000..
)";

Rgba opaque(Color color) { return {kPalette[color].r, kPalette[color].g, kPalette[color].b, 0xff}; }

// The styles differ in the colour of the lamp.
RgbaImage make_figures() {
  using namespace builtin;
  constexpr std::array<Color, Ship::kFigureStyles> kLamps = {kOrange, kLime,  kBlue,  kPink,
                                                             kYellow, kWhite, kPeach, kGreen};
  const std::vector<Image> robots = read_sheet(kLargeRobots);
  RgbaImage sheet(Ship::kFigureSize * Ship::kFigureStyles, Ship::kFigureSize * 2);
  sheet.bounds().for_each([&](WorldPos p) {
    const Color pixel =
        robots[p.y / Ship::kFigureSize].at({p.x % Ship::kFigureSize, p.y % Ship::kFigureSize});
    if (pixel == Sprite::kTint) return sheet.set(p, Ship::kTint);
    if (pixel == Sprite::kShade) return sheet.set(p, Ship::kShade);
    if (pixel != kClear) sheet.set(p, opaque(pixel == kOrange ? kLamps[p.x / Ship::kFigureSize] : pixel));
  });
  return sheet;
}

// Other people's bots count on the real map's size, so ours is put in the middle of that much space.
MapSource at_real_size(const MapSource& small) {
  const Offset margin{(kShipBounds.w - small.bounds().w) / 2, (kShipBounds.h - small.bounds().h) / 2};
  MapSource map = small;
  map.picture = Image(kShipBounds.w, kShipBounds.h, builtin::kBlack);
  map.walk = map.walls = Bitmap(kShipBounds.w, kShipBounds.h);
  small.bounds().for_each([&](WorldPos p) {
    map.picture.at(p + margin) = small.picture.at(p);
    map.walk.set(p + margin, small.walk.at(p));
    map.walls.set(p + margin, small.walls.at(p));
  });
  const auto move_all = [&](auto& places) {
    for (auto& place : places)
      place.area = {place.area.x + margin.x, place.area.y + margin.y, place.area.w, place.area.h};
  };
  move_all(map.stations);
  move_all(map.vents);
  move_all(map.rooms);
  map.home = small.home + margin;
  return map;
}

}  // namespace

Ship builtin_ship() {
  Ship ship{.map = at_real_size(crewpilot::builtin_ship()),
            .picture = RgbaImage(kShipBounds.w, kShipBounds.h),
            // Plain, since the floors' fine patterns would make each frame several times larger.
            .shadow = Image(kShipBounds.w, kShipBounds.h, builtin::kNavy),
            .figures = make_figures()};
  MapSource& map = ship.map;
  kShipBounds.for_each([&](WorldPos p) { ship.picture.set(p, opaque(map.picture.at(p))); });
  std::ranges::copy(builtin::read_sheet(kButtonIcon).front().pixels, ship.button.pixels.begin());

  // Players find the button by the name of its room, and a vent's group by the last character of its name.
  for (Place& room : map.rooms) {
    if (room.name == kHomeRoom) room.name = "Helm";
    if (room.area.center() == map.home) room.name = kHomeRoom;
  }
  map.button = button_at(map.home);
  std::map<std::string, std::size_t> groups;
  for (Vent& vent : map.vents) {
    vent.group = std::to_string(groups.emplace(vent.group, groups.size() + 1).first->second);
    ship.vent_names.push_back("vent" + vent.group);
  }
  return ship;
}

}  // namespace crewpilot::crewrift
