// Corrects the grid from footsteps and bumps.
#pragma once

#include "nav/ground/terrain.h"

namespace crewpilot {

class GroundLearner {
 public:
  // Standing where the grid has a wall erases that wall.
  static void stood(const Terrain& terrain, WorldPos position, Overlay& overlay);

  // Pushing toward `direction` did nothing, for longer than lag explains. That is a wall only if nobody was
  // in the way and it has happened here before. Returns whether it added one.
  bool bumped(const Terrain& terrain, WorldPos position, Offset direction, Overlay& overlay);

 private:
  std::optional<WorldPos> last_bump_;
};

}  // namespace crewpilot
