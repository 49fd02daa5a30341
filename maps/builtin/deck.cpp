// Raises walls around the deck plan's floors.
#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"

namespace crewpilot::builtin {
namespace {

// The back wall at column `x`, `height` pixels above the floor (from 1).
Color face_color(const Decor& decor, int x, int floor_y, int height) {
  constexpr int kPanel = 14;
  if (height == 1) return kBlack;
  if (height == 2 || height == kFaceHeight) return decor.trim;
  if (height == 4) return decor.stripe;
  const int across = x % kPanel;
  if (across == 0) return decor.trim;
  const int roll = noise(x / kPanel, floor_y / kPanel, 8);
  const bool inset = across > 3 && across < 11 && height > 5 && height < 11;
  if (inset && roll == 0 && height % 2 == 0) return decor.trim;         // Louvres.
  if (inset && roll < 3 && height == 9) return kPeach;                  // A lamp.
  if (inset && roll == 3 && height == 8 && x % 3 == 0) return kSilver;  // Bolts.
  return decor.wall;
}

// Paints one room or corridor, and the back wall wherever no floor lies behind it.
void paint_area(MapSource& ship, Bitmap& open, Rect area, int cut, const Decor& decor) {
  area.for_each([&](WorldPos p) {
    if (!in_octagon(area, cut, p)) return;
    ship.picture.at(p) = decor.flooring(p);
    open.set(p);
    for (int height = 1; height <= kFaceHeight; ++height) {
      const WorldPos above{p.x, p.y - height};
      if (ship.walk.at(above)) break;
      ship.picture.at(above) = face_color(decor, p.x, p.y, height);
      open.set(above);
    }
  });
}

// A striped sill wherever a corridor meets a room.
void paint_sills(MapSource& ship) {
  for (const Room& room : rooms()) {
    room.floor.grown(2).for_each([&](WorldPos p) {
      if (room.floor.contains(p) || !ship.walk.at(p)) return;
      ship.picture.at(p) = (p.x + p.y) / 3 % 2 == 0 ? kOrange : kSlate;
    });
  }
}

}  // namespace

void paint_deck(MapSource& ship) {
  ship.walk = Bitmap(kWidth, kHeight);
  for (const Rect corridor : corridors()) corridor.for_each([&](WorldPos p) { ship.walk.set(p); });
  for (const Room& room : rooms()) {
    room.floor.for_each([&](WorldPos p) {
      if (in_octagon(room.floor, room.cut, p)) ship.walk.set(p);
    });
  }

  Bitmap open(kWidth, kHeight);  // Floors and back walls: all that sight passes over.
  for (const Rect corridor : corridors()) paint_area(ship, open, corridor, 0, Decor{});
  for (const Room& room : rooms()) paint_area(ship, open, room.floor, room.cut, room.decor);
  paint_sills(ship);

  // From the inside out. The last entry is a shadow on the hull, and no part of the wall.
  constexpr Color kWallTop[kWallThickness + 1] = {kBlack, kSilver, kLavender, kLavender, kBlack};
  const Image distance = distance_from(open);
  ship.walls = Bitmap(kWidth, kHeight);
  ship.bounds().for_each([&](WorldPos p) {
    const int out = distance.at(p);
    if (out == 0 || out > kWallThickness + 1) return;
    ship.picture.at(p) = kWallTop[out - 1];
    ship.walls.set(p, out <= kWallThickness);
  });
}

}  // namespace crewpilot::builtin
