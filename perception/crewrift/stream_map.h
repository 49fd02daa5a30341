// The map that a stream's first message carries.
#pragma once

#include <mutex>

#include "game/sprite_v1/scene.h"
#include "maps/map.h"

namespace crewpilot::crewrift {

// The floor, stations, vents, rooms and button. It has no picture and no walls. Throws BadData.
MapSource read_map(const sprite_v1::Scene& scene);

// Bakes a map once for all the bots that are sent it. Threads may share it.
class MapStore {
 public:
  using Bake = Result<Map> (*)(MapSource);
  explicit MapStore(Bake bake) : bake_(bake) {}

  // Throws BadData.
  SharedMap map_of(const sprite_v1::Scene& scene);

 private:
  Bake bake_;
  std::mutex mutex_;
  std::string records_;  // Those that the last map was read from.
  SharedMap map_;
};

}  // namespace crewpilot::crewrift
