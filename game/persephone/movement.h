// How a solid player walks among obstacles and other players.
#pragma once

#include <span>

#include "game/persephone/rules.h"
#include "game/physics.h"

namespace crewpilot::persephone {

struct Surroundings {
  int room_size = kMinRoomSize;
  std::span<const Rect> obstacles;
  std::span<const WorldPos> others;  // The positions of the room's other players.
};

// A step may not add to the area overlapped with obstacles, nor to that with players, so whoever starts
// inside something can walk out. The outer wall stops only a player that overlaps neither.
bool can_step(const Surroundings& around, WorldPos from, WorldPos to);

// One tick of walking with `direction` held.
void step_player(const Surroundings& around, Motion& motion, Offset direction);

}  // namespace crewpilot::persephone
