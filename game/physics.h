// The movement step that the BitWorld games share, and predictions made from it.
#pragma once

#include "base/geometry.h"

namespace crewpilot {

// Speeds are in 1/scale pixel a tick. The defaults are the league's.
struct Physics {
  int scale = 256;
  int accel = 76;
  int max_speed = 704;
  int friction_num = 144;
  int friction_den = 256;
  int stop_threshold = 8;
  friend bool operator==(const Physics&, const Physics&) = default;
};

struct Motion {
  WorldPos position;
  Offset velocity;
  Offset carry;  // Distance not yet walked, in 1/scale pixel.
  friend bool operator==(const Motion&, const Motion&) = default;
};

// One axis's velocity after a tick with `direction` (-1, 0 or 1) held.
constexpr int next_velocity(const Physics& physics, int velocity, int direction) {
  if (direction != 0) {
    return std::clamp(velocity + direction * physics.accel, -physics.max_speed, physics.max_speed);
  }
  const int slowed = velocity * physics.friction_num / physics.friction_den;
  return magnitude(slowed) < physics.stop_threshold ? 0 : slowed;
}

// The direction to hold on one axis to stop in the least distance: 0 where coasting is as good.
constexpr int stopping_direction(const Physics& physics, int velocity) {
  const int against = -sign(velocity);
  const bool brake =
      magnitude(next_velocity(physics, velocity, against)) < magnitude(next_velocity(physics, velocity, 0));
  return brake ? against : 0;
}

// How far one axis still travels on open floor if it stops as fast as it can, in 1/scale pixel.
int stopping_distance(const Physics& physics, int velocity);

// One tick of movement. can_stand(position) says where the mover may be. A blocked step slides one pixel
// to either side if it can; if not, the axis loses its carry and keeps its velocity.
template <class CanStand>
constexpr void step_motion(const Physics& physics, Motion& motion, Offset direction, CanStand&& can_stand) {
  const auto travel = [&](int& velocity, int& carry, int held, Offset along, Offset across) {
    velocity = next_velocity(physics, velocity, held);
    carry += velocity;
    while (magnitude(carry) >= physics.scale) {
      const WorldPos next = motion.position + along * sign(carry);
      if (can_stand(next)) {
        motion.position = next;
      } else if (can_stand(next - across)) {
        motion.position = next - across;
      } else if (can_stand(next + across)) {
        motion.position = next + across;
      } else {
        carry = 0;
        return;
      }
      carry -= sign(carry) * physics.scale;
    }
  };
  travel(motion.velocity.x, motion.carry.x, direction.x, {1, 0}, {0, 1});
  travel(motion.velocity.y, motion.carry.y, direction.y, {0, 1}, {1, 0});
}

// One tick of movement for a ghost, which only the edge of `world` stops.
void step_flight(const Physics& physics, Motion& motion, Offset direction, Rect world);

}  // namespace crewpilot
