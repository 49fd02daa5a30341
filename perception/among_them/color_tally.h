// What walking has shown about the colours of one ship.
#pragma once

#include <array>

#include "game/bitscreen/palette.h"

namespace crewpilot::among_them {

// Each count is by the brighter look of the ground.
struct ColorTally {
  using Counts = std::array<int, kColorCount>;

  Counts walked{};       // Pixels walked amid this colour, of about the last 500.
  Counts bumped{};       // Bumps into something of this colour.
  Counts true_walls{};   // Bumps into what sight had taken for a wall.
  Counts false_walls{};  // Pixels walked on that sight had taken for a wall.
};

}  // namespace crewpilot::among_them
