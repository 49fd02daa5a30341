// Furnishes the rooms from the bow to the atrium.
#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"
#include "maps/builtin/props.h"
#include "maps/builtin/sheet.h"

namespace crewpilot::builtin {
namespace {

constexpr std::string_view kTelescope = R"(
..................000...
................0077e0..
..............001177ee0.
............001111177e0.
..........001111111d770.
........0077111111dd00..
......00111771ddd00.....
....0011111d77d00.......
..00551dddd00000........
.0555500000.0770........
..000......066660.......
..........0600060.......
.........060.06060......
........060..060060.....
.......060...060.060....
.......00.....0...00....
)";

void bridge(const Canvas& canvas) {
  canvas.solid().block({42, 250, 13, 44}, 3, kSlate, kNavy);  // The helm.
  for (int y = 253; y < 288; y += 9) {
    canvas.paint({44, y, 6, 7}, [&](Offset d) { return noise(d.x, y + d.y, 4) == 0 ? kBlue : kNavy; });
    canvas.put({52, y + 1}, kLime);
    canvas.put({52, y + 4}, kRed);
  }
  for (const int y : {256, 276}) {  // The pilots' seats.
    canvas.solid().block({54, y, 11, 11}, 2, kRed, kPlum);
    canvas.fill({61, y + 1, 1, 7}, kPlum);
  }
  canvas.solid().drum({86, 257, 32, 24}, 4, kSilver, kSlate);  // The plotting table.
  canvas.oval({89, 259, 26, 16}, kNavy);
  canvas.ring({94, 262, 16, 10}, kGreen);
  canvas.line({102, 267}, {111, 262}, kLime);
  canvas.put({95, 270}, kOrange);
}

void observatory(const Canvas& canvas) {
  canvas.block({234, 127, 38, 12}, 1, kBlack, kSilver);  // A window.
  canvas.paint({235, 129, 36, 8}, [](Offset d) { return noise(d.x, d.y, 19) == 0 ? kSilver : kClear; });
  canvas.oval({258, 129, 7, 7}, kOrange);
  canvas.line({255, 134}, {267, 130}, kPeach);
  canvas.ring({226, 152, 54, 42}, kLavender);
  canvas.ring({232, 157, 42, 32}, kPink);
  canvas.oval({227, 160, 5, 5}, kBlue);
  canvas.oval({268, 178, 5, 5}, kOrange);
  canvas.solid().drum({240, 165, 26, 18}, 3, kLavender, kNavy);
  canvas.solid().stamp({239, 160}, read_sheet(kTelescope).front());
}

void library(const Canvas& canvas) {
  rug(canvas, {234, 261, 62, 22}, kGreen, kPeach);
  bookcase(canvas, {208, 230, 49, 17});
  bookcase(canvas, {271, 230, 30, 17});
  bookcase(canvas, {282, 288, 38, 16});
  table(canvas, {234, 290, 34, 14}, kOrange, kBrown, Clutter::kBooks);
  sofa(canvas, {208, 292, 26, 12}, kRed);
}

void infirmary(const Canvas& canvas) {
  bed(canvas, {233, 334}, kBlue);
  bed(canvas, {247, 334}, kGreen);
  table(canvas, {261, 333, 20, 13}, kPeach, kSlate, Clutter::kGlassware);
  canvas.ring({245, 364, 23, 23}, kPink);  // A heart, on the floor.
  canvas.oval({250, 370, 7, 7}, kPink);
  canvas.oval({256, 370, 7, 7}, kPink);
  for (int row = 0; row < 7; ++row) canvas.fill({250 + row, 375 + row, 13 - 2 * row, 1}, kPink);
  tank(canvas, {291, 356, 13, 20}, kBlue);
}

void tree(const Canvas& canvas, Rect crown) {
  const int x = crown.center().x;
  canvas.solid().block({x - 3, crown.bottom() - 4, 7, 9}, 1, kBrown, kSlate);
  canvas.solid().oval(crown, kBlack);
  crown.for_each([&](WorldPos p) {
    if (!in_oval(crown.grown(-1), p)) return;
    const Offset d = p - crown.origin();
    const int light = d.x + 2 * d.y + noise(p.x / 2, p.y / 2, 22);
    canvas.put(p, light < 40 ? kLime : (light < 66 ? kGreen : kNavy));
    if (noise(p.x / 2, p.y / 2, 19) == 0) canvas.put(p, kRed);
  });
}

void garden(const Canvas& canvas) {
  canvas.solid().block({374, 88, 74, 15}, 2, kSlate, kBrown);  // A raised bed.
  for (int x = 377; x < 442; x += 7) {
    constexpr Color kBlooms[] = {kPink, kOrange, kBlue, kRed};
    const int y = 89 + noise(x, 0, 4);
    canvas.fill({x + 2, y + 3, 1, 4}, kLime);
    canvas.fill({x + 1, y + 5, 3, 1}, kLime);
    canvas.oval({x, y, 5, 4}, kBlooms[noise(x, 1, 4)]);
    canvas.put({x + 2, y + 1}, kPeach);
  }
  for (const WorldPos stone : {WorldPos{352, 155},
                               {364, 152},
                               {376, 148},
                               {388, 143},
                               {412, 147},
                               {424, 153},
                               {432, 163},
                               {438, 143},
                               {447, 133},
                               {455, 122},
                               {465, 112}}) {
    canvas.oval({stone.x, stone.y + 1, 8, 5}, kSlate);
    canvas.oval({stone.x, stone.y, 8, 5}, kSilver);
  }
  pool(canvas, {394, 115, 42, 24}, 8, kLavender);
  canvas.oval({404, 126, 7, 4}, kGreen);
  canvas.put({407, 126}, kPink);
  canvas.fill({420, 129, 4, 2}, kOrange);
  tree(canvas, {356, 112, 26, 24});
}

void atrium(const Canvas& canvas) {
  // A compass rose around the button. Each point has a light side and a dark one.
  const WorldPos middle = kButton.center() + Offset{0, 2};
  canvas.oval(Rect::around(middle, 40), kSilver);
  canvas.ring(Rect::around(middle, 40), kBrown, 2);
  canvas.ring(Rect::around(middle, 35), kLavender);
  Rect::around(middle, 34).for_each([&](WorldPos p) {
    const Offset d = p - middle;
    const int along = chebyshev(d);
    const int across = std::min(magnitude(d.x), magnitude(d.y));
    const bool light = (d.x * d.y > 0) == (magnitude(d.x) > magnitude(d.y));
    if (along + 2 * (along - across) < 20) canvas.put(p, kLavender);
    if (along + 4 * across < 34) canvas.put(p, light ? kOrange : kBrown);
  });
  canvas.text({442, 313}, "PETREL", kBrown);
  sofa(canvas, {392, 318, 32, 12}, kBlue);
  sofa(canvas, {466, 318, 26, 12}, kGreen);
  for (const WorldPos pot : {WorldPos{367, 236}, {505, 236}, {367, 295}, {505, 295}}) pot_plant(canvas, pot);
}

void galley(const Canvas& canvas) {
  canvas.solid().block({369, 367, 42, 14}, 4, kSilver, kSlate);  // The range.
  for (const int x : {372, 381}) canvas.ring({x, 369, 7, 6}, x == 372 ? kRed : kBlack);
  canvas.drum({392, 364, 12, 11}, 4, kOrange, kLavender);
  for (int x = 373; x < 408; x += 6) canvas.put({x, 378}, kPeach);
  table(canvas, {378, 400, 54, 16}, kBrown, kPlum, Clutter::kMeal);
  table(canvas, {388, 438, 44, 16}, kBrown, kPlum, Clutter::kMeal);
  for (const int x : {384, 401, 418}) canvas.solid().drum({x, 414, 9, 8}, 2, kRed, kPlum);
}

}  // namespace

void furnish_forward(const Canvas& canvas) {
  for (const auto furnish : {bridge, observatory, library, infirmary, garden, atrium, galley})
    furnish(canvas);
}

}  // namespace crewpilot::builtin
