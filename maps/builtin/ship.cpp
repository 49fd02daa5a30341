#include "maps/builtin/builtin.h"
#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"

namespace crewpilot {
namespace {

// Furniture leaves cracks and pockets that a player could only get caught in. This is a morphological
// opening: it keeps the floor that a 5x5 square can cover.
Bitmap without_cracks(const Bitmap& walk) {
  constexpr int kRadius = 2;
  const auto where = [&](auto&& holds) { return Bitmap::from(walk.width(), walk.height(), holds); };
  const Image clearance = builtin::distance_from(where([&](WorldPos p) { return !walk.at(p); }));
  const Image reach = builtin::distance_from(where([&](WorldPos p) { return clearance.at(p) > kRadius; }));
  return where([&](WorldPos p) { return reach.at(p) <= kRadius; });
}

}  // namespace

MapSource builtin_ship() {
  MapSource ship;
  ship.name = "Petrel";
  ship.art = builtin_art();
  ship.picture = Image(builtin::kWidth, builtin::kHeight, builtin::kBlack);
  ship.home = builtin::kHome;
  for (const builtin::Room& room : builtin::rooms())
    ship.rooms.push_back({std::string(room.name), room.floor});

  const builtin::Canvas canvas(ship);
  builtin::paint_exterior(canvas);
  builtin::paint_deck(ship);
  builtin::furnish_forward(canvas);
  builtin::furnish_aft(canvas);
  builtin::paint_fittings(ship);
  ship.walk = without_cracks(ship.walk);
  return ship;
}

}  // namespace crewpilot
