// The movement step that the BitWorld games share, and predictions made from it.
#pragma once

#include <array>
#include <optional>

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

// What a mover does when its next pixel is blocked.
enum class Slide : std::uint8_t {
  kDiagonal,  // It steps one pixel forward and to either side, even between two corners.
  kSideways,  // It goes up to three pixels sideways, further the faster it is, and then one forward.
};

// Where a blocked step of `forward` lands, if anywhere. `sideways` is the side to try first.
template <class CanStand>
constexpr std::optional<WorldPos> slide_from(WorldPos from, Offset forward, Offset sideways, int reach,
                                             Slide slide, CanStand&& can_stand) {
  std::array is_open{true, true};
  for (int distance = 1; distance <= reach; ++distance) {
    for (const int side : {0, 1}) {
      const WorldPos beside = from + sideways * (side == 0 ? distance : -distance);
      is_open[side] = slide == Slide::kDiagonal || (is_open[side] && can_stand(beside));
      if (is_open[side] && can_stand(beside + forward)) return beside + forward;
    }
  }
  return std::nullopt;
}

// Moves by one tick's velocity, along x and then along y. can_stand(position) says where the mover may be. An
// axis that can neither step nor slide loses its carry and keeps its velocity.
template <class CanStand>
constexpr void travel(int scale, Motion& motion, Offset held, CanStand&& can_stand, Slide slide) {
  constexpr int kLongestSlide = 3;
  const bool is_wide = slide == Slide::kSideways;
  const auto along_axis = [&](int velocity, int& carry, Offset along, Offset across, int drift) {
    carry += velocity;
    while (magnitude(carry) >= scale) {
      const Offset forward = along * sign(carry);
      std::optional<WorldPos> next = motion.position + forward;
      if (!can_stand(*next)) {
        const int speed = std::max(magnitude(carry) / scale, (magnitude(velocity) - 1) / scale + 1);
        next = slide_from(motion.position, forward, across * (is_wide && drift > 0 ? 1 : -1),
                          is_wide ? std::min(speed, kLongestSlide) : 1, slide, can_stand);
      }
      if (!next) {
        carry = 0;
        return;
      }
      motion.position = *next;
      carry -= sign(carry) * scale;
    }
  };
  const Offset velocity = motion.velocity;
  along_axis(velocity.x, motion.carry.x, {1, 0}, {0, 1}, held.y != 0 ? held.y : velocity.y);
  along_axis(velocity.y, motion.carry.y, {0, 1}, {1, 0}, held.x != 0 ? held.x : velocity.x);
}

// One tick of movement with `direction` held.
template <class CanStand>
constexpr void step_motion(const Physics& physics, Motion& motion, Offset direction, CanStand&& can_stand,
                           Slide slide = Slide::kDiagonal) {
  motion.velocity = {next_velocity(physics, motion.velocity.x, direction.x),
                     next_velocity(physics, motion.velocity.y, direction.y)};
  travel(physics.scale, motion, direction, can_stand, slide);
}

// One tick of movement for a ghost, which only the edge of `world` stops.
void step_flight(const Physics& physics, Motion& motion, Offset direction, Rect world);

}  // namespace crewpilot
