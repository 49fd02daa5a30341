// Furnishes the rooms behind the atrium, and the corridors.
#include "maps/builtin/layers.h"
#include "maps/builtin/props.h"

namespace crewpilot::builtin {
namespace {

void laboratory(const Canvas& canvas) {
  tank(canvas, {554, 50, 14, 23}, kLime);
  tank(canvas, {568, 50, 14, 23}, kPink);
  tank(canvas, {582, 50, 14, 23}, kBlue);
  table(canvas, {552, 88, 46, 16}, kNavy, kSlate, Clutter::kGlassware);
}

void workshop(const Canvas& canvas) {
  table(canvas, {603, 163, 42, 15}, kSlate, kNavy, Clutter::kTools);
  hazard_border(canvas, {590, 192, 40, 26});
  canvas.solid().block({594, 195, 32, 19}, 4, kGreen, kNavy);  // A lathe.
  canvas.block({596, 196, 9, 12}, 2, kSilver, kSlate);
  canvas.block({618, 198, 6, 9}, 2, kSilver, kSlate);
  canvas.fill({605, 200, 13, 2}, kOrange);
  canvas.fill({605, 202, 13, 1}, kBrown);
  canvas.put({598, 211}, kRed);
  barrel(canvas, {653, 194}, kBlue);
}

void waterworks(const Canvas& canvas) {
  pool(canvas, {590, 341, 46, 22}, 3, kSlate);
  canvas.fill({594, 340, 1, 9}, kPeach);  // A ladder.
  canvas.fill({599, 340, 1, 9}, kPeach);
  for (const int y : {343, 346}) canvas.fill({595, y, 4, 1}, kPeach);
  canvas.oval({620, 351, 7, 4}, kOrange);  // A rubber duck.
  canvas.oval({624, 348, 4, 4}, kOrange);
  canvas.put({628, 350}, kRed);
  tank(canvas, {555, 310, 17, 30}, kBlue);
}

void cabins(const Canvas& canvas) {
  rug(canvas, {546, 446, 50, 22}, kLavender, kPeach);
  bed(canvas, {538, 415}, kOrange);
  bed(canvas, {564, 415}, kBlue);
  bed(canvas, {590, 415}, kGreen);
  for (const int x : {552, 578}) {  // Bedside lamps.
    canvas.solid().block({x, 415, 12, 11}, 3, kBrown, kSlate);
    canvas.drum({x + 2, 412, 8, 8}, 2, kPeach, kOrange);
  }
  sofa(canvas, {552, 476, 34, 12}, kGreen);
  pot_plant(canvas, {585, 476});
}

// A shuttle, nose to the right.
void skiff(const Canvas& canvas, Rect area) {
  canvas.solid().paint(area, [&](Offset d) {  // Delta wings.
    const int off_axis = magnitude(2 * d.y + 1 - area.h) / 2;
    const int from_leading_edge = area.w - 12 - d.x - off_axis * 3 / 2;
    const int inset = std::min({d.x - 4, area.h / 2 - 1 - off_axis, from_leading_edge - 1});
    if (inset <= 0) return inset < -1 ? kClear : kBlack;
    return from_leading_edge < 7 ? kRed : (d.x == 9 ? kNavy : kLavender);
  });
  const Rect fuselage{area.x, area.center().y - 8, area.w, 16};
  canvas.solid().drum(fuselage, 2, kSilver, kLavender);
  canvas.solid().block({area.x - 2, fuselage.y + 3, 9, 10}, 2, kSlate, kNavy);
  canvas.drum({area.right() - 24, fuselage.y + 2, 17, 9}, 1, kBlue, kNavy);
  canvas.fill({area.right() - 19, fuselage.y + 4, 4, 1}, kWhite);
  canvas.fill({area.x + 10, fuselage.y + 6, 18, 2}, kRed);
}

void hangar(const Canvas& canvas) {
  canvas.paint({706, 40, 66, 11}, [](Offset d) { return d.x == 33 || d.y % 3 == 2 ? kSlate : kSilver; });
  hazard_border(canvas, {704, 38, 70, 15});
  canvas.ring({704, 62, 76, 58}, kOrange, 2);
  canvas.text({686, 96}, "01", kLavender, 2);
  skiff(canvas, {716, 72, 56, 38});
  barrel(canvas, {795, 76}, kRed);
  barrel(canvas, {795, 87}, kRed);
  crate(canvas, {752, 124, 16, 14}, kOrange, kBrown);
}

void cargo_hold(const Canvas& canvas) {
  canvas.outline({704, 436, 64, 30}, kOrange);
  crate(canvas, {708, 440, 38, 22}, kBlue, kNavy);
  crate(canvas, {746, 445, 18, 17}, kOrange, kBrown);
  crate(canvas, {744, 404, 32, 18}, kRed, kPlum);
  crate(canvas, {788, 440, 18, 18}, kOrange, kBrown);
  crate(canvas, {790, 457, 16, 16}, kPeach, kBrown);
  crate(canvas, {768, 472, 38, 22}, kGreen, kNavy);
  barrel(canvas, {706, 480}, kGreen);
  barrel(canvas, {716, 480}, kOrange);
  barrel(canvas, {673, 412}, kBlue);
}

void engine_room(const Canvas& canvas) {
  for (const int y : {262, 278}) {  // Conduits, sunk into the floor.
    canvas.fill({800, y, 32, 6}, kNavy);
    canvas.paint({800, y + 2, 32, 2}, [](Offset d) { return d.x % 6 == 0 ? kSilver : kBlue; });
  }
  const Rect apron{756, 245, 58, 56};
  apron.for_each([&](WorldPos p) {
    if (in_oval(apron, p)) canvas.put(p, (p.x + p.y) / 4 % 2 == 0 ? kOrange : kBlack);
  });
  canvas.oval(apron.grown(-3), kSlate);
  canvas.solid().drum({763, 251, 44, 44}, 9, kSilver, kLavender);  // The reactor.
  for (int x = 770; x < 802; x += 7) canvas.fill({x, 288 - magnitude(x - 784) / 4, 3, 3}, kBlue);
  int inset = 4;
  for (const Color glow : {kSlate, kNavy, kBlue, kBlue, kSilver, kWhite}) {
    canvas.oval(Rect{763, 251, 44, 35}.grown(-inset), glow);
    inset += 2;
  }
  canvas.solid().block({828, 250, 12, 46}, 4, kLavender, kNavy);  // The manifold.
  for (int y = 253; y < 290; y += 4) canvas.fill({831, y, 6, 2}, noise(0, y, 3) == 0 ? kRed : kNavy);
}

void passages(const Canvas& canvas) {
  sign(canvas, {344, 250}, 42, "< BRIDGE");
  sign(canvas, {560, 250}, 46, "ENGINES >");
  sign(canvas, {740, 158}, 44, "< HANGAR");
  sign(canvas, {690, 340}, 32, "CARGO");
  sign(canvas, {501, 90}, 26, "LAB >");
  sign(canvas, {493, 416}, 36, "CABINS");
  for (const WorldPos deck : {WorldPos{175, 222}, {175, 316}}) {
    canvas.text(deck, deck.y < 267 ? "A1" : "A2", kSilver, 2);
  }
}

}  // namespace

void furnish_aft(const Canvas& canvas) {
  for (const auto furnish :
       {laboratory, workshop, waterworks, cabins, hangar, cargo_hold, engine_room, passages}) {
    furnish(canvas);
  }
}

}  // namespace crewpilot::builtin
