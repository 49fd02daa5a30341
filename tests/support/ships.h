// Ships of other colours, sizes and shapes, made from one that we have or from plain rooms.
#pragma once

#include "maps/map_source.h"

namespace crewpilot::test {

// All that can be walked on is `color`. With `patch`, only half of the squares of that side are.
MapSource with_floor(MapSource ship, Color color, int patch = 0);
// The sixteen colours change places at random.
MapSource with_palette(MapSource ship, std::uint64_t seed);

// Each pixel becomes a square of `times` a side. The stations grow too.
MapSource scaled(const MapSource& ship, int times);
// Copies of the Petrel, joined by corridors. Home is in the first.
MapSource tiled_petrel(int columns, int rows);
// Rooms on a grid of `pitch` pixels, with a station in each and home in the first. Corridors join them all,
// with some loops and some dead ends.
MapSource random_rooms(int columns, int rows, int pitch, std::uint64_t seed);

}  // namespace crewpilot::test
