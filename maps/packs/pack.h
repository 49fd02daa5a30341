// A baked map as one file of versioned sections. docs/maps.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "maps/map.h"

namespace crewpilot {

inline constexpr int kPackVersion = 1;

bool is_pack(std::string_view bytes);

std::string encode_pack(const Map& map);

// A pack without waypoints in a version that we know comes back with an empty graph, to be baked again.
// One that a bot learned has charts in place of ground, as from charted(). `name` is for errors.
Result<Map> decode_pack(std::string_view bytes, std::string_view name);

// One section, inflated but not decoded, which is far quicker. Empty if it cannot be had.
std::string pack_section(std::string_view bytes, std::string_view tag);

// Only what the map's author made, in the same form: what a log needs to bake the map again anywhere.
std::string encode_source(const MapSource& source);
Result<MapSource> decode_source(std::string_view bytes, std::string_view name);

// Equal for equal sources. It names a pack in the cache.
std::string fingerprint(const MapSource& source);

}  // namespace crewpilot
