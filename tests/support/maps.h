// The maps that tests play on.
#pragma once

#include <string>
#include <vector>

#include "arena/among_them/parts.h"
#include "maps/map.h"

namespace crewpilot::test {

// These are baked once in a process. The real game's go by the name of their JSON file.
SharedMap real_map(const std::string& file);
inline SharedMap skeld() { return real_map("map.json"); }
inline SharedMap vanta9() { return real_map("vanta9.json"); }
SharedMap petrel();

// A map from a drawing, each character `scale` pixels square, with our own art and a floor of noise:
//   #  wall     o  table, which stops feet but not eyes     .  floor     _  plain floor, alike everywhere
//   H  home     B  the button     T  a station     1-9  vents of one group, by index
// Stations are numbered row by row, and fill their square.
MapSource draw_source(const std::vector<std::string>& rows, int scale);
SharedMap draw_map(const std::vector<std::string>& rows, int scale);
// A Crewrift arena on a drawn map, whose button is moved to its home.
among_them::Parts crewrift_parts(const MapSource& drawn);

// Only a floor and its grid, from pixels: '#' is wall.
Map ground_of(const std::vector<std::string>& rows, int scale = 1);
Map ground_of(const Bitmap& floor);

// A room with rectangular obstacles at random, some of them touching or leaving one-pixel gaps.
Bitmap random_floor(int size, int obstacles, std::uint64_t seed);
std::vector<WorldPos> pixels_in(const Bitmap& floor);

}  // namespace crewpilot::test
