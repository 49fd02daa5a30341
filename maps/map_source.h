// A map as its author made it, before anything is baked.
#pragma once

#include <string>
#include <vector>

#include "game/bitmap.h"
#include "maps/art.h"
#include "maps/image.h"

namespace crewpilot {

// A task station or a room.
struct Place {
  std::string name;
  Rect area;
  friend bool operator==(const Place&, const Place&) = default;
};

// A vent leads to the one of its group with the next index, wrapping to 1.
struct Vent {
  static constexpr int kUsualRange = 16;  // Pixels from its centre. Waypoints are baked for this range.

  Rect area;
  std::string group;
  int index = 1;
  friend bool operator==(const Vent&, const Vent&) = default;
};

// The walk layer gives the map its size. Every other layer is as large, or is empty. A source with no walk
// layer holds only art, and perhaps charts.
struct MapSource {
  static constexpr int kSpawnRadius = 28;  // Pixels.
  static constexpr int kMostSpawnPoints = 16;

  std::string name;
  Image picture;  // No pixel is clear. Only a game that is played from pixels needs it, and the art.
  Bitmap walk;    // Where a player may stand. It may include ground that cannot be reached.
  Bitmap walls;   // What blocks sight. If it is empty, all that cannot be walked on does.
  Rect button;    // The emergency button.
  WorldPos home;  // The centre of the spawn ring.
  std::vector<Place> stations;
  std::vector<Vent> vents;
  std::vector<Place> rooms;
  Art art;
  std::string
      charts;  // With no walk layer: what bots have learned of the ship, as maps/charts/atlas.h encodes it.

  [[nodiscard]] Rect bounds() const { return walk.bounds(); }
  // Whether it has ground, and no picture of it.
  [[nodiscard]] bool lacks_picture() const { return picture.bounds() != bounds(); }
  [[nodiscard]] bool has_walls() const { return walls.width() > 0; }
  // For showing the map to a person: the picture, or else the walk layer. `p` must be within the bounds.
  [[nodiscard]] Color color_at(WorldPos p) const;
  // Where slot `slot` of `slots` starts.
  [[nodiscard]] WorldPos spawn_point(int slot, int slots) const;
  // The vent that a player at `p` would enter, or null.
  [[nodiscard]] const Vent* vent_near(WorldPos p, int range) const;
  // Where `vent` leads, or null.
  [[nodiscard]] const Vent* vent_after(const Vent& vent) const;
  // The name of the room at or nearest to `p`; empty on a map with no rooms.
  [[nodiscard]] std::string_view room_at(WorldPos p) const;

  friend bool operator==(const MapSource&, const MapSource&) = default;
};

}  // namespace crewpilot
