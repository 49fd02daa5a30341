// Our own ship, sprites and font, so that everything runs with no game installed.
#pragma once

#include "maps/map_source.h"

namespace crewpilot {

Art builtin_art();

// The ship, with builtin_art() as its art. Every call gives the same pixels, on every machine.
MapSource builtin_ship();

}  // namespace crewpilot
