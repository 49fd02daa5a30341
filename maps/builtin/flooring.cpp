// The patterns of the ship's floors.
#include "maps/builtin/deck_plan.h"

namespace crewpilot::builtin {
namespace {

// A pixel's place in a tiling.
struct Tile {
  int x = 0, y = 0;  // From the tile's corner.
  int roll = 0;      // 0..59, the same all over one tile.
  bool odd = false;  // As on a chessboard.
  [[nodiscard]] bool seam() const { return x == 0 || y == 0; }
};

// Each course of tiles is `stagger` pixels further along than the one above.
Tile tile_at(WorldPos p, int width, int height, int stagger = 0) {
  const int row = p.y / height;
  const int along = p.x + row * stagger;
  return {along % width, p.y % height, noise(along / width, row, 60), (along / width + row) % 2 != 0};
}

bool speck(WorldPos p, int rarity) { return noise(p.x, p.y, rarity) == 0; }

}  // namespace

Color plates(WorldPos p) {
  const Tile t = tile_at(p, 16, 11, 5);
  if (t.seam()) return (t.x + t.y) % 4 == 3 ? kLavender : kSlate;
  if (t.roll < 7 && t.x > 3 && t.x < 13 && t.y > 2 && t.y < 9 && t.x % 2 == 0) return kSlate;
  if (t.roll >= 25 && t.y == 2 + t.roll % 2 * 7 && (t.x == 2 || t.x == 14)) return kSilver;
  return kLavender;
}

Color lattice(WorldPos p) {
  const Tile t = tile_at({p.x + p.y, p.x - p.y + kHeight}, 16, 16);
  if (t.seam()) return t.x == t.y ? kBlue : kNavy;
  return t.roll < 20 && magnitude(t.x - 8) + magnitude(t.y - 8) == 2 ? kSilver : kLavender;
}

Color star_chart(WorldPos p) {
  const Tile t = tile_at(p, 9, 9);
  const int from_star = magnitude(t.x - 2 - t.roll % 5) + magnitude(t.y - 2 - t.roll / 5 % 5);
  if (from_star == 0 && t.roll < 25) return t.roll < 6 ? kPeach : kLavender;
  return from_star == 1 && t.roll < 6 ? kLavender : kPlum;
}

Color planks(WorldPos p) {
  const Tile t = tile_at({p.x + noise(0, p.y / 5, 31), p.y}, 31, 5);
  if (t.seam()) return kSlate;
  return t.y == 2 && t.x > t.roll / 2 && t.x < t.roll / 2 + 4 && t.roll % 2 == 0 ? kOrange : kBrown;
}

Color ward_tiles(WorldPos p) {
  const Tile t = tile_at(p, 10, 10);
  if (t.seam()) return (t.x + t.y) % 2 == 0 ? kLavender : kSilver;
  return t.roll < 9 && magnitude(t.x - 5) + magnitude(t.y - 5) < 2 ? kBlue : kSilver;
}

Color flagstones(WorldPos p) {
  const Tile t = tile_at(p, 14, 10, 7);
  if (t.seam()) return kSilver;
  return t.roll < 14 && t.x + t.y == 4 + t.roll && t.y > 2 && t.y < 7 ? kSilver : kPeach;
}

Color lawn(WorldPos p) {
  const Tile t = tile_at(p, 8, 7, 3);
  const int x = t.x - 1 - t.roll % 5;
  const int y = t.y - 1 - t.roll % 4;
  if (t.roll < 20 && magnitude(x) < 2 && y == -magnitude(x)) return kLime;
  if (t.roll > 55 && x == 0 && y == 0) return t.odd ? kPink : kPeach;
  return kGreen;
}

Color chequers(WorldPos p) {
  const Tile t = tile_at(p, 8, 8);
  if (t.roll < 8 && t.x + t.y == 3 + t.roll && t.x > 1 && t.y > 1) return t.odd ? kLavender : kSilver;
  return t.odd ? kSilver : kLavender;
}

Color honeycomb(WorldPos p) {
  const Tile t = tile_at(p, 12, 9, 6);
  const int from_axis = magnitude(t.x - 6);
  if (t.y < 3 ? from_axis / 2 == t.y : t.x == 0) return kLavender;
  return t.roll < 12 && from_axis + magnitude(t.y - 6) < 2 ? kGreen : kSilver;
}

Color carpet(WorldPos p) {
  const Tile t = tile_at(p, 10, 8, 5);
  const int from_knot = magnitude(t.x - 4) + magnitude(t.y - 4);
  if (t.roll < 14) return from_knot == 1 ? kPink : kPlum;
  return from_knot == 2 ? kBrown : kPlum;
}

Color tarmac(WorldPos p) {
  if (tile_at(p, 28, 22).seam()) return kNavy;
  return speck(p, 70) ? kLavender : kSlate;
}

Color tread(WorldPos p) {
  if (tile_at(p, 24, 24, 12).seam()) return kBlack;
  const Tile t = tile_at(p, 6, 6);
  if (t.x < 2 || t.x > 4 || t.y != (t.odd ? t.x : 6 - t.x) || t.roll > 50) return kSlate;
  return t.roll < 9 ? kBrown : kLavender;
}

Color parquet(WorldPos p) {
  const Tile t = tile_at(p, 12, 12);
  if (t.seam() || (t.odd ? t.x : t.y) % 4 == 0) return kPlum;
  return speck(p, 60) ? kPeach : kBrown;
}

Color mosaic(WorldPos p) {
  const Tile t = tile_at(p, 6, 6);
  if (t.seam()) return kLavender;
  return t.roll < 11 ? kBlue : kSilver;
}

Color grating(WorldPos p) {
  const Tile t = tile_at(p, 14, 14);
  if (t.seam()) return kNavy;
  if (t.roll < 32 && t.x > 2 && t.x < 12 && t.y % 3 == 1 && t.y > 1 && t.y < 12) {
    return t.roll < 9 ? kBrown : kBlack;
  }
  return t.x % 10 == 2 && t.y % 10 == 2 ? kLavender : kSlate;
}

}  // namespace crewpilot::builtin
