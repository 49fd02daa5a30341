// Corrects the grid from footsteps and bumps.
#pragma once

#include "nav/ground/terrain.h"

namespace crewpilot {

class GroundLearner {
 public:
  // Standing where the grid has a wall erases that wall.
  static void stood(const Terrain& terrain, WorldPos position, Overlay& overlay);

  // Call it when pushing toward `direction` has done nothing for longer than lag explains. It adds a wall
  // only if nobody was in the way and this has happened here before, and returns whether it did.
  bool bumped(const Terrain& terrain, WorldPos position, Offset direction, Overlay& overlay);

 private:
  std::optional<WorldPos> last_bump_;
};

}  // namespace crewpilot
