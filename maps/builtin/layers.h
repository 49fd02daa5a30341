// The steps that paint the ship, from back to front.
#pragma once

#include "maps/builtin/canvas.h"

namespace crewpilot::builtin {

// Stars, engines and the hull. None of it is floor or wall.
void paint_exterior(const Canvas& canvas);

// Floors, back walls and wall tops. It sets the walk and wall layers; later steps only take floor away.
void paint_deck(MapSource& ship);

// Furniture and floor markings.
void furnish_forward(const Canvas& canvas);
void furnish_aft(const Canvas& canvas);

// Consoles, vents and the emergency button, each of which it also lists in `ship`.
void paint_fittings(MapSource& ship);

}  // namespace crewpilot::builtin
