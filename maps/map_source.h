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
  Rect area;
  std::string group;
  int index = 1;
  friend bool operator==(const Vent&, const Vent&) = default;
};

struct MapSource {
  std::string name;
  Image picture;  // No pixel is clear. Empty when only the art is known.
  Bitmap walk;    // Where feet may go. It may include ground that cannot be reached.
  Bitmap walls;   // What blocks sight. A table stops feet, not eyes.
  Rect button;    // The emergency button.
  WorldPos home;  // The centre of the spawn ring.
  std::vector<Place> stations;
  std::vector<Vent> vents;
  std::vector<Place> rooms;
  Art art;
  std::string charts;  // With no picture: what bots have learned of the ship, as maps/atlas.h encodes it.

  [[nodiscard]] Rect bounds() const { return picture.bounds(); }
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
