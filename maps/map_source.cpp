#include "maps/map_source.h"

#include <cmath>

namespace crewpilot {

WorldPos MapSource::spawn_point(int slot, int slots) const {
  // The game's short value of pi decides some pixels: std::numbers::pi would move them.
  constexpr double kGamePi = 3.14159265;
  const double angle = slot * 2 * kGamePi / std::max(slots, 1);
  const WorldPos p = home + Offset{static_cast<int>(kSpawnRadius * std::cos(angle)),
                                   static_cast<int>(kSpawnRadius * std::sin(angle))};
  return walk.at(p) ? p : home;
}

Color MapSource::color_at(WorldPos p) const {
  constexpr Color kFloor = 13;
  if (!lacks_picture()) return picture.at(p);
  return walk.at(p) ? kFloor : 0;
}

const Vent* MapSource::vent_near(WorldPos p, int range) const {
  for (const Vent& vent : vents) {
    if (in_range(p, vent.area.center(), range)) return &vent;
  }
  return nullptr;
}

const Vent* MapSource::vent_after(const Vent& vent) const {
  for (const int index : {vent.index + 1, 1}) {
    for (const Vent& other : vents) {
      if (other.group == vent.group && other.index == index) return &other;
    }
  }
  return nullptr;
}

std::string_view MapSource::room_at(WorldPos p) const {
  const auto nearest = std::ranges::min_element(
      rooms, {}, [&](const Place& room) { return length_squared(room.area.clamp(p) - p); });
  return nearest == rooms.end() ? std::string_view{} : nearest->name;
}

}  // namespace crewpilot
