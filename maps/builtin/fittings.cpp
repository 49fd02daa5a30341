// What players use: consoles, vents and the emergency button.
#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"
#include "maps/builtin/sheet.h"

namespace crewpilot::builtin {
namespace {

// In the order of Console.
constexpr std::string_view kConsoles[] = {R"(
.000000000000. .000000000000. .000000000000. ....000000....
01111111111110 01111111111110 0dddddddddddd0 ...03333330...
01cccccccccc10 01100111100110 05000000000050 0003300003300.
01cccbcccccc10 010ff0110ff010 050b0e0e055050 11030033003010
01ccbcbccbbc10 010f301103f010 05555555555550 dd033333333dd0
01bbcccbbccc10 01100111100110 05000000000050 00030033003000
01cccccccccc10 01111111111110 0507055030b050 .003300003300.
01111111111110 0dddddddddddd0 05555555555550 .0d03333330d0.
0d5e5e5e5d37d0 0d7d7d7ddd0bd0 05000000000050 .0dd000000dd0.
0dddddddddddd0 0dddddddddddd0 050e0b0550e050 .0dddddddddd0.
05555555555550 05555555555550 05555555555550 .055555555550.
.000000000000. .000000000000. .000000000000. .000000000000.
)",
                                          R"(
.000000000000. ..000....000.. .000000000000. ...00000000...
07777777777770 ..010.00.010.. 01111111111110 ..0111111110..
07555555555570 ..010.10.010.. 013d7d1111bb10 .011ccaacc110.
07535505535570 .0bbb040.0e0.. 01110000001110 .01cacccbac10.
07515505515570 0bbbb0440eee0. 01106777760110 .01cacbbcac10.
07505515505570 0babb0440eee00 011077f7770110 .01caccccac10.
075055b5505570 01000100100010 01106777760110 .011ccaacc110.
07555555555570 01111111111110 01110000001110 01111111111110
07777777777770 0dddddddddddd0 01111111111110 0d7d5555d5ded0
06060606060660 0d00d0000d00d0 0dddddddddddd0 0dddddddddddd0
05555555555550 05555555555550 05555555555550 05555555555550
.000000000000. .000000000000. .000000000000. .000000000000.
)"};

constexpr std::string_view kVent = R"(
.0000000000.
011111111110
01d000000d10
015dddddd510
015000000510
015dddddd510
015000000510
01dddddddd10
055555555550
.0000000000.
)";

void paint_station(const Canvas& canvas, Rect area, const Image& console) {
  // Corner marks show where to stand.
  for (const int side : {0, 1}) {
    canvas.fill({area.x + 1 + side * 11, area.bottom() - 2, 3, 1}, kOrange);
    canvas.fill({area.x + 1 + side * 13, area.bottom() - 4, 1, 2}, kOrange);
  }
  canvas.solid().stamp({area.x + 1, area.y + 5 - console.height}, console);
}

void paint_button(const Canvas& canvas) {
  const WorldPos middle = kButton.center();
  canvas.solid().drum({middle.x - 8, middle.y - 8, 16, 15}, 4, kSilver, kLavender);
  canvas.drum({middle.x - 5, middle.y - 8, 10, 9}, 2, kRed, kPlum);
  canvas.fill({middle.x - 2, middle.y - 6, 2, 1}, kPeach);
}

}  // namespace

void paint_fittings(MapSource& ship) {
  const Canvas canvas(ship);
  std::vector<Image> consoles;
  for (const std::string_view sheet : kConsoles) {
    for (Image& console : read_sheet(sheet)) consoles.push_back(std::move(console));
  }
  for (const Station& station : stations()) {
    const Rect area{station.corner.x, station.corner.y, kStationSize, kStationSize};
    paint_station(canvas, area, consoles[static_cast<int>(station.console)]);
    ship.stations.push_back({std::string(station.name), area});
  }

  const Image vent = read_sheet(kVent).front();
  for (const Duct& duct : ducts()) {
    canvas.stamp(duct.corner, vent);
    ship.vents.push_back(
        {{duct.corner.x, duct.corner.y, kVentWidth, kVentHeight}, std::string(duct.group), duct.index});
  }

  paint_button(canvas);
  ship.button = kButton;
}

}  // namespace crewpilot::builtin
