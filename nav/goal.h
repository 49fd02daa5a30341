// What is asked of navigation, and what it answers.
#pragma once

#include "nav/planning/route.h"

namespace crewpilot {

struct Goal {
  int id = 0;  // Keep it for as long as the target is the same, even if the target moves.
  Region region;
  bool jumps = false;    // The route may use vents.
  bool retreat = false;  // The route ignores dangers.
  // If the region is one of the map's stations, name it and the one after it to get there in the least time.
  int station = -1, next_station = -1;
  int approached = -1;  // The id of the Body that the mover is walking up to, which is then no obstacle.
};

enum class Progress {
  kPlanning,
  kMoving,
  kAtJump,  // At the mouth of a vent that the route takes; the caller presses the game's button for it.
  kRecovering,
  kArrived,  // A button pressed now will find the mover inside the goal, and it will stay there.
  kNoRoute,  // After this and the next, the goal is banned for a while.
  kGaveUp,
};

struct Steering {
  Offset direction;  // To hold on this tick: -1, 0 or 1 on each axis.
  Progress progress = Progress::kMoving;
};

}  // namespace crewpilot
