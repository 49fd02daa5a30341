#include "maps/builtin/builtin.h"
#include "maps/builtin/deck_plan.h"
#include "maps/builtin/layers.h"

namespace crewpilot {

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
  builtin::paint_fittings(ship);
  return ship;
}

}  // namespace crewpilot
