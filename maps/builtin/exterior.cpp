// The ship from outside: the sky, the fins, the engines and the hull that the deck is cut into.
#include <span>

#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"

namespace crewpilot::builtin {
namespace {

// Outlines are of the upper half, and are mirrored in the keel.
constexpr int kKeel = kHeight / 2;
constexpr WorldPos kHull[] = {{6, kKeel}, {10, 246},  {24, 222},   {52, 200},  {108, 188}, {146, 146},
                              {194, 108}, {296, 90},  {334, 60},   {466, 48},  {510, 28},  {640, 28},
                              {662, 18},  {812, 18},  {832, 38},   {832, 140}, {810, 162}, {810, 178},
                              {842, 186}, {862, 208}, {862, kKeel}};
constexpr WorldPos kCanard[] = {{56, 204}, {104, 112}, {132, 100}, {126, 150}, {140, 190}};
constexpr WorldPos kWing[] = {{200, 112}, {290, 22}, {330, 6}, {470, 6}, {446, 28}, {470, 70}};

constexpr int mirror(int y) { return kHeight - 1 - y; }
constexpr int folded(int y) { return std::min(y, mirror(y)); }

// Each pixel's distance from the outside of a polygon and its mirror image; 0 outside.
Image depth_in(std::span<const WorldPos> outline) {
  Bitmap outside(kWidth, kHeight);
  for (int y = 0; y < kKeel; ++y) {
    std::vector<int> crossings;
    WorldPos a = outline.back();
    for (const WorldPos b : outline) {
      if ((a.y <= y) != (b.y <= y)) crossings.push_back(a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y));
      a = b;
    }
    for (int x = 0; x < kWidth; ++x) {
      if (std::ranges::count_if(crossings, [&](int edge) { return edge <= x; }) % 2 != 0) continue;
      outside.set({x, y});
      outside.set({x, mirror(y)});
    }
  }
  return distance_from(outside);
}

template <class Shade>
void paint_shape(const Canvas& canvas, std::span<const WorldPos> outline, Shade&& shade) {
  const Image depth = depth_in(outline);
  depth.bounds().for_each([&](WorldPos p) {
    if (depth.at(p) > 0) canvas.put(p, shade(p, depth.at(p)));
  });
}

void paint_planet(const Canvas& canvas, Rect disc, Color day, Color band, Color night) {
  const Rect lit{disc.x - disc.w / 6, disc.y - disc.h / 6, disc.w, disc.h};
  disc.for_each([&](WorldPos p) {
    if (!in_oval(disc, p)) return;
    const bool sunny = in_oval((p.x + p.y) % 2 == 0 ? lit : lit.grown(-disc.w / 12), p);
    const Color surface = noise(disc.x, (p.y + p.x / 4) / 4, 3) == 0 ? band : day;
    canvas.put(p, sunny ? surface : night);
  });
}

void paint_sky(const Canvas& canvas) {
  constexpr Color kStars[] = {kNavy, kNavy, kSlate, kLavender, kLavender, kSilver, kBlue, kPeach};
  Random random(1);
  for (int star = 0; star < 2200; ++star) {
    const WorldPos p{random.below(kWidth), random.below(kHeight)};
    if (star % 37 == 0) {
      canvas.fill({p.x - 2, p.y, 5, 1}, kLavender);
      canvas.fill({p.x, p.y - 2, 1, 5}, kLavender);
    }
    canvas.put(p, star % 37 == 0 ? kWhite : kStars[star % 8]);
  }
  paint_planet(canvas, {18, 446, 72, 72}, kOrange, kBrown, kPlum);
  paint_planet(canvas, {110, 478, 14, 14}, kSilver, kLavender, kNavy);
  paint_planet(canvas, {46, 34, 30, 30}, kBlue, kGreen, kNavy);
}

Color fin_color(WorldPos p, int depth) {
  if (depth == 1) return kSlate;
  if (depth < 4) return kSilver;
  const int sweep = p.x + folded(p.y);
  if (sweep % 100 >= 30 && sweep % 100 < 40 && p.x < 340) return sweep % 100 < 36 ? kOrange : kPeach;
  return depth == 4 || (sweep % 25 == 0 && p.x < 340) ? kNavy : kLavender;
}

// The machinery between the rooms. It is dark, so that the floors stand out.
Color innards_color(WorldPos p) {
  constexpr int kBay = 12;
  const int x = p.x % kBay;
  const int y = p.y % kBay;
  const int roll = noise(p.x / kBay, p.y / kBay, 12);
  if (noise(p.x / (5 * kBay), p.y / kBay, 4) == 0 && y > 3 && y < 8) {  // A run of pipe.
    return y == 7 || p.x % (5 * kBay) == 0 ? kBlack : (x == 6 ? kLavender : kSlate);
  }
  if (x == 0 || y == 0) return kBlack;
  if (roll < 2 && x > 2 && x < 10 && y > 1 && y % 3 == 0) return kBlack;
  if (roll == 2 && chebyshev({x - 6, y - 6}) == 2) return kSlate;
  if (roll == 3 && y == 3 && (x == 3 || x == 5)) return x == 3 ? kGreen : kPlum;
  return kNavy;
}

Color hull_color(WorldPos p, int depth) {
  constexpr int kArmour = 12;
  if (depth > 3 && p.x < 50 && magnitude(p.y - kKeel) < 44) {  // The canopy.
    if (depth == 4 || folded(p.y) % 18 == 6) return kNavy;
    return (p.x + p.y) % 23 < 3 ? kSilver : kBlue;
  }
  if (depth == 1 || depth == kArmour) return kBlack;
  if (depth > kArmour) return innards_color(p);
  const int along = p.x > 800 ? folded(p.y) : p.x;
  if (depth == 2 || depth == kArmour - 1 || along % 28 == 0) return kLavender;
  if (depth == 8 || depth == 9) return kOrange;
  return depth == 5 && along % 28 % 22 == 3 ? kSlate : kSilver;
}

// `casing` points aft, and ends in a bell and a plume.
void paint_engine(const Canvas& canvas, Rect casing, int plume) {
  constexpr int kBell = 14;
  const int half = casing.h / 2;
  canvas.paint({casing.right() + kBell, casing.y, plume, casing.h}, [&](Offset d) {
    constexpr Color kFlame[] = {kNavy, kBlue, kBlue, kBlue, kSilver, kWhite};
    const int off_axis = magnitude(2 * d.y + 1 - casing.h) / 2;
    const int heat = 96 - 96 * off_axis * off_axis / (half * half) - 90 * d.x / plume -
                     noise(casing.y, d.y, 22) + (d.x + d.y) % 2 * 7;
    return heat < 0 ? kClear : kFlame[std::min(heat / 15, 5)];
  });
  for (int x = 0; x < kBell; ++x) {
    const Rect rib{casing.right() + x, casing.y + (kBell - x) / 3, 1, casing.h - (kBell - x) / 3 * 2};
    canvas.fill(rib, x >= kBell - 2 ? kLavender : (x % 4 == 0 ? kBlack : kSlate));
  }
  canvas.paint(casing, [&](Offset d) {
    constexpr Color kRound[] = {kLavender, kSilver, kPeach, kSilver, kSilver, kSilver, kLavender, kSlate};
    const int from_end = casing.w - d.x;
    if (!in_octagon(casing, 3, casing.origin() + d)) return kClear;
    if (from_end > 5 && from_end < 11) return d.y * 4 < casing.h * 3 ? kOrange : kBrown;
    return from_end == 15 ? kSlate : kRound[d.y * 8 / casing.h];
  });
}

}  // namespace

void paint_exterior(const Canvas& canvas) {
  paint_sky(canvas);
  paint_shape(canvas, kCanard, fin_color);
  paint_shape(canvas, kWing, fin_color);
  for (const Rect casing : {Rect{820, 44, 38, 38}, Rect{820, 94, 38, 38}, Rect{850, 212, 32, 50}}) {
    paint_engine(canvas, casing, 53);
    paint_engine(canvas, {casing.x, kHeight - casing.bottom(), casing.w, casing.h}, 53);
  }
  paint_shape(canvas, kHull, hull_color);
  for (const int y : {22, kHeight - 37}) {
    canvas.text({381, y + 1}, "PETREL", kNavy, 3);
    canvas.text({380, y}, "PETREL", kPeach, 3);
  }
  // A ship shows green to starboard and red to port.
  for (const WorldPos tip : {WorldPos{130, 100}, WorldPos{467, 7}}) {
    canvas.oval(Rect::around(tip, 2), kLime);
    canvas.oval(Rect::around({tip.x, mirror(tip.y)}, 2), kRed);
  }
}

}  // namespace crewpilot::builtin
