// Crewrift's deal, stream and results, for the lobby and the simulation that it shares with Among Them.
#pragma once

#include "arena/among_them/parts.h"
#include "maps/crewrift/ship.h"

namespace crewpilot::crewrift {

// `map` is the ship's, with at least its layers baked. This does all the work that a ship's games can share.
among_them::Parts make_parts(const Ship& ship, const SharedMap& map);

}  // namespace crewpilot::crewrift
