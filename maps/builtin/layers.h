// The steps that paint the ship, from back to front.
#pragma once

#include "maps/builtin/canvas.h"

namespace crewpilot::builtin {

// Stars, engines and the hull. None of it is floor or wall.
void paint_exterior(const Canvas& canvas);

// Floors, back walls and wall tops. It sets the walk and wall layers; later steps only take floor away.
void paint_deck(MapSource& ship);

// Consoles, vents and the emergency button, each of which it also lists in `ship`.
void paint_fittings(MapSource& ship);

}  // namespace crewpilot::builtin
