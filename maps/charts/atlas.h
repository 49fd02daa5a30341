// Charts that have not been found to overlap: of several ships, or of parts of one. docs/maps.md has the
// format.
#pragma once

#include <string>
#include <string_view>

#include "maps/charts/chart.h"
#include "maps/map.h"

namespace crewpilot {

using Atlas = std::vector<Chart>;  // The newest first.
inline constexpr int kMostCharts = 16;

// Drops the smallest charts, but never the newest, until it is within the limits of the format.
void trim(Atlas& atlas);

// No bytes are no charts. Decoding checks every value, and throws BadData.
std::string encode_atlas(const Atlas& atlas);
Atlas decode_atlas(std::string_view bytes);

// A map with no ground: the sprites and font, and charts as encode_atlas() gives them.
Map charted(const Art& art, std::string charts);

}  // namespace crewpilot
