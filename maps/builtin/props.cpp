#include "maps/builtin/props.h"

#include "maps/builtin/sheet.h"

namespace crewpilot::builtin {
namespace {

constexpr std::string_view kPotPlant = R"(
....00.00...
.000bb0ba0..
0bb0aba0000.
0abba0a0bbb0
.00aabaaba0.
0bbb0aaa00..
.0000aa000..
..07777770..
..06666660..
..06666660..
...055550...
....0000....
)";

// Three things for each kind of Clutter.
constexpr std::string_view kClutter[] = {
    R"(
..111.. ....... ..b.3..
.11711. .eee... .7b337.
1167611 .e6eee. 1111111
.11111. .eeee.. .ddddd.
..ddd.. .ccc... .......
)",
    R"(
fff.fff .3333.. ..aaa..
f5f1f5f .ffff.. .aaaaa.
fff1fff eeeee.. ...7...
f5f1f5f fffff.. ...7...
9999999 aaaaaa. ..777..
)",
    R"(
...1... .1.1.1. .00000.
...1... .4.e.7. .0bcc0.
..bbb.. .4.e.7. .0cbb0.
.bbbbb. 5555555 .00000.
.aaaaa. 5.....5 ..555..
)",
    R"(
1.1.... .111... ..7.7..
111.... .111666 .77777.
.11111. .111... ..707..
....111 ....... .77777.
....1.1 .3311.. ..7.7..
)"};

}  // namespace

void bed(const Canvas& canvas, WorldPos corner, Color blanket) {
  const auto [x, y] = corner;
  canvas.solid().block({x, y, 14, 24}, 2, kSilver, kSlate);
  canvas.fill({x + 1, y + 1, 12, 2}, kSlate);
  canvas.fill({x + 3, y + 4, 8, 3}, kWhite);
  canvas.fill({x + 1, y + 9, 12, 12}, blanket);
  canvas.fill({x + 1, y + 9, 12, 2}, kPeach);
  canvas.fill({x + 1, y + 18, 12, 1}, kPeach);
}

void barrel(const Canvas& canvas, WorldPos corner, Color color) {
  canvas.solid().drum({corner.x, corner.y, 11, 14}, 7, kSilver, color);
  canvas.fill({corner.x + 2, corner.y + 9, 7, 1}, kShadowOf[color]);
  canvas.fill({corner.x + 6, corner.y + 3, 2, 1}, kSlate);
}

void pot_plant(const Canvas& canvas, WorldPos corner) {
  canvas.solid().stamp(corner, read_sheet(kPotPlant).front());
}

void bookcase(const Canvas& canvas, Rect area) {
  constexpr Color kSpines[] = {kRed, kGreen, kBlue, kPeach, kOrange, kLavender, kPink, kNavy, kBlack};
  canvas.solid().block(area, 1, kBrown, kSlate);
  for (int y = area.y + 2; y + 6 < area.bottom(); y += 6) {
    canvas.paint({area.x + 2, y, area.w - 4, 5}, [&](Offset d) {
      const int book = noise((area.x + d.x) / 2, y, 27);
      return d.y < book / 9 ? kBlack : kSpines[book % 9];
    });
  }
}

void crate(const Canvas& canvas, Rect area, Color top, Color front) {
  const int height = area.h / 3;
  canvas.solid().block(area, height, top, front);
  const Rect lid{area.x + 2, area.y + 2, area.w - 4, area.h - height - 4};
  if (area.w > 24) {  // Ribbed, like a shipping container.
    for (int x = lid.x + 1; x < lid.right(); x += 4) canvas.fill({x, lid.y, 1, lid.h}, front);
  } else {
    canvas.outline(lid, front);
    canvas.line(lid.origin(), {lid.right() - 1, lid.bottom() - 1}, front);
  }
  canvas.fill({area.x + 3, area.bottom() - height, 4, 2}, kPeach);
}

void sofa(const Canvas& canvas, Rect area, Color color) {
  const Color shade = kShadowOf[color];
  canvas.solid().block(area, 2, color, shade);
  canvas.outline({area.x + 3, area.y + 4, area.w - 6, area.h - 5}, shade);
  for (int x = area.x + 12; x < area.right() - 8; x += 9) canvas.fill({x, area.y + 4, 1, area.h - 6}, shade);
}

void tank(const Canvas& canvas, Rect area, Color liquid) {
  const int lid = area.w / 2;
  canvas.solid().drum(area, area.h - lid, kSilver, kSlate);
  canvas.paint({area.x + 1, area.y + lid + 1, area.w - 2, area.h - lid - 5}, [&](Offset d) {
    if (d.x >= area.w - 4) return kShadowOf[liquid];
    return d.x == 1 || noise(area.x + d.x, d.y, 12) == 0 ? kSilver : liquid;
  });
}

void pool(const Canvas& canvas, Rect area, int cut, Color rim) {
  area.for_each([&](WorldPos p) {
    if (!in_octagon(area, cut, p)) return;
    Color color = in_octagon(area.grown(-1), cut, p) ? rim : kBlack;
    if (in_octagon(area.grown(-3), cut - 1, p)) {
      const bool under_rim = !in_octagon(area.grown(-3), cut - 1, p - Offset{0, 2});
      color = under_rim ? kNavy : (noise((p.x + p.y) / 3, p.y, 11) == 0 ? kSilver : kBlue);
    }
    canvas.solid().put(p, color);
  });
}

void table(const Canvas& canvas, Rect area, Color top, Color front, Clutter clutter) {
  canvas.solid().block(area, 3, top, front);
  for (const int x : {area.x + 3, area.x + area.w / 2 + 1}) {
    canvas.fill({x, area.bottom() - 3, area.w / 2 - 4, 1}, kBlack);
  }
  const std::vector<Image> things = read_sheet(kClutter[static_cast<int>(clutter)]);
  int next = noise(area.x, area.y, 3);
  for (int x = area.x + 3; x + 9 <= area.right(); x += 10) {
    canvas.stamp({x, area.y + 2 + noise(x, area.y, area.h - 11)}, things[next++ % 3]);
  }
}

void rug(const Canvas& canvas, Rect area, Color field, Color border) {
  canvas.paint(area, [&](Offset d) {
    const int inset = std::min({d.x, d.y, area.w - 1 - d.x, area.h - 1 - d.y});
    if (inset == 0) return d.y % 2 == 0 && (d.x == 0 || d.x == area.w - 1) ? kPeach : kClear;
    const int diamond = magnitude(2 * d.x + 1 - area.w) / 4 + magnitude(2 * d.y + 1 - area.h) / 2;
    return inset == 2 || (inset > 3 && (diamond == 1 || diamond == 5)) ? border : field;
  });
}

void sign(const Canvas& canvas, WorldPos top, int width, std::string_view words) {
  canvas.fill({top.x - width / 2, top.y, width, 7}, kNavy);
  canvas.text(top + Offset{0, 1}, words, kBlue);
}

void hazard_border(const Canvas& canvas, Rect area) {
  area.for_each([&](WorldPos p) {
    if (!area.grown(-2).contains(p)) canvas.put(p, (p.x + p.y) / 3 % 2 == 0 ? kOrange : kBlack);
  });
}

}  // namespace crewpilot::builtin
