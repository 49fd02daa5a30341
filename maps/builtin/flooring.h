// The patterns of the ship's floors.
#pragma once

#include "maps/builtin/deck_plan.h"

namespace crewpilot::builtin {

// Every pattern varies from tile to tile: a bot finds itself by matching its view against the picture, and
// a floor that repeated would look the same from several places.
Color floor_color(Flooring flooring, WorldPos p);

}  // namespace crewpilot::builtin
