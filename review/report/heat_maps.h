// Heat over a map: two PNG files, of which the second adds its light to the first, and the rooms' names.
#pragma once

#include <span>
#include <string>

#include "maps/map_source.h"
#include "selfplay/results/summary.h"

namespace crewpilot::review {

// The map's own picture, dimmed, or else a plan of its floor. It reaches the grid's edges.
std::string ground_png(const MapSource& map, selfplay::HeatGrid grid);
// An SVG element to lay over it. A name that would overlap a larger room's is left out.
std::string room_names_svg(const MapSource& map, selfplay::HeatGrid grid);
// A pixel a square: black for none, and from purple to pale yellow as the root of its count. With `glows`,
// each count is spread over its neighbours, so that a single one can be seen.
std::string heat_png(std::span<const selfplay::HotSquare> squares, selfplay::HeatGrid grid, bool glows);

}  // namespace crewpilot::review
