// The part of a map's JSON that is not pictures. Packs keep it in the same form.
#pragma once

#include "base/json_field.h"
#include "maps/map_source.h"

namespace crewpilot {

// Reads the name, button, home, stations, vents and rooms of a map that covers `bounds`. Throws BadData.
void read_places(const JsonField& root, Rect bounds, MapSource& map);

std::string write_places(const MapSource& map);

}  // namespace crewpilot
