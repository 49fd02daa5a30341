// A baked map. It is immutable, and bots share it.
#pragma once

#include <memory>

#include "maps/grid.h"
#include "maps/map_source.h"
#include "maps/scenery.h"
#include "maps/station_fields.h"
#include "maps/waypoint_graph.h"

namespace crewpilot {

// How to reach one station.
struct Approach {
  int node = 0;  // A waypoint on the floor inside it. If it has no floor, the nearest, with no distances.
  Distances distances;
  friend bool operator==(const Approach&, const Approach&) = default;
};

class OlderMaps;

struct Map {
  MapSource source;
  Bitmap floor;  // The part of the walk layer that connects to the spawn ring.
  Grid grid;
  Scenery scenery;
  std::shared_ptr<const StationFields>
      fields;  // Null with no ground, or if the fields would take too much memory.

  // nav/baking/bake.h fills these in.
  WaypointGraph graph;
  std::vector<Approach> approaches;  // By station.

  // On the last of a list of candidates for recognition: the maps to try when none in the list fits.
  std::shared_ptr<OlderMaps> older;
};
using SharedMap = std::shared_ptr<const Map>;

// Bakes everything but the waypoints.
Result<Map> bake_layers(MapSource source);

// Makes the scenery and the fields, which no pack stores, from the source and the floor.
void derive_scenery_and_fields(Map& map);

// Computes the distance field of station `turn`, modulo their number. Calling it while idle keeps that work
// out of a tick of play.
void warm_field(const Map& map, int turn);
void warm_fields(const Map& map);

// A map with no ground, for playing with the sprites and font alone.
Map art_only(const Art& art);

}  // namespace crewpilot
