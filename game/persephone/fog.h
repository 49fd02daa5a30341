// What obstacles hide from a player.
//
// Fog is worked out for 2x2 blocks on even screen coordinates. With (dx, dy) from the viewer's centre to a
// block's top left pixel, and n the larger of their magnitudes, the block is fogged if an obstacle covers
// centre + (dx k / n, dy k / n) for some k in 1..n-1. It darkens the floor, and hides a player whose centre
// it covers. It never hides an obstacle.
#pragma once

#include <span>

#include "game/bitscreen/screen_mask.h"

namespace crewpilot::persephone {

// The fogged pixels for a player at `viewer`. The result is undefined on the outer wall and beyond it.
ScreenMask fog_of(std::span<const Rect> obstacles, WorldPos viewer, WorldPos camera);

}  // namespace crewpilot::persephone
