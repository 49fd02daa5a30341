// The two pictures of a heat map, as PNG files. The heat is laid over the ground by adding their light.
#pragma once

#include <span>
#include <string>

#include "selfplay/results/summary.h"

namespace crewpilot::review {

// The map in dim greys, out to the grid's edges.
std::string ground_png(const Map& map, selfplay::HeatGrid grid);
// A pixel a square: black for none, and from purple to pale yellow as the root of its count, up to `most`.
std::string heat_png(std::span<const selfplay::HotSquare> squares, std::uint32_t most,
                     selfplay::HeatGrid grid);

}  // namespace crewpilot::review
