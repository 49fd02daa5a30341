// The contents of a pack's sections. Decoding checks every value, and throws BadData.
#pragma once

#include <string>
#include <string_view>

#include "maps/map.h"
#include "maps/packs/places_json.h"

namespace crewpilot {

// Flags in a pixel's byte, above its colour.
inline constexpr unsigned kWalkBit = 16;
inline constexpr unsigned kWallBit = 32;

// The PICT section, or WALK for a map with no picture.
std::string encode_layers(const MapSource& source);
void decode_layers(std::string_view bytes, bool has_picture, MapSource& source);

std::string encode_art(const Art& art);
Art decode_art(std::string_view bytes);

// Decoding these two needs the map's source.
std::string encode_ground(const Map& map);
void decode_ground(std::string_view bytes, Map& map);

std::string encode_waypoints(const Map& map);
void decode_waypoints(std::string_view bytes, Map& map);

}  // namespace crewpilot
