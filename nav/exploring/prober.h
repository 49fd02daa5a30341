// Moves a bot that does not know where it is, until the motion lets perception find its position.
#pragma once

#include <array>

#include "base/geometry.h"
#include "base/random.h"

namespace crewpilot {

// How many pixels look free in each direction of kCompass.
using FreeRays = std::array<int, 8>;

// `heading` if the way looks free; else the longer ray 45 degrees off; else 90; else the longest of all.
int turn_to_free(int heading, const FreeRays& rays);

class Prober {
 public:
  // Short moves in varied directions, which grow longer while no position is found.
  Offset step(const FreeRays& rays, Random& random);
  void reset() { *this = {}; }

 private:
  int heading_ = 0;
  int ticks_left_ = 0;
  int moves_ = 0;
};

}  // namespace crewpilot
