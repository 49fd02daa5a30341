#include "game/physics.h"

namespace crewpilot {

int stopping_distance(const Physics& physics, int velocity) {
  constexpr int kHorizon = 96;  // With no friction, a mover may never come to rest.
  int distance = 0;
  for (int tick = 0; tick < kHorizon && velocity != 0; ++tick) {
    const int next = next_velocity(physics, velocity, stopping_direction(physics, velocity));
    velocity = sign(next) == sign(velocity) ? next : 0;
    distance += velocity;
  }
  return distance;
}

void step_flight(const Physics& physics, Motion& motion, Offset direction, Rect world) {
  step_motion(physics, motion, direction, [](WorldPos) { return true; });
  const Offset outside = motion.position - world.clamp(motion.position);
  motion.position = motion.position - outside;
  const auto stop = [](int beyond, int& velocity, int& carry) {
    if (beyond == 0) return;
    carry = 0;
    if (sign(velocity) == sign(beyond)) velocity = 0;
  };
  stop(outside.x, motion.velocity.x, motion.carry.x);
  stop(outside.y, motion.velocity.y, motion.carry.y);
}

}  // namespace crewpilot
