#include "game/persephone/movement.h"

namespace crewpilot::persephone {
namespace {

struct Overlap {
  int obstacles = 0, players = 0;  // In square pixels.
};

Overlap overlap_at(const Surroundings& around, WorldPos position) {
  const Rect box = box_at(position);
  Overlap overlap;
  for (const Rect obstacle : around.obstacles) overlap.obstacles += box.intersection(obstacle).area();
  for (const WorldPos other : around.others) overlap.players += box.intersection(box_at(other)).area();
  return overlap;
}

}  // namespace

bool can_step(const Surroundings& around, WorldPos from, WorldPos to) {
  const Overlap after = overlap_at(around, to);
  if (after.obstacles + after.players == 0 && positions_in(around.room_size).contains(to)) return true;
  const Overlap before = overlap_at(around, from);
  return before.obstacles + before.players > 0 && after.obstacles <= before.obstacles &&
         after.players <= before.players;
}

void step_player(const Surroundings& around, Motion& motion, Offset direction) {
  step_motion(Physics{}, motion, direction,
              [&](WorldPos to) { return can_step(around, motion.position, to); });
}

}  // namespace crewpilot::persephone
