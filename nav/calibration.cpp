#include "nav/calibration.h"

#include <tuple>

namespace crewpilot {
namespace {

constexpr int kWindow = 128;  // Ticks that a fit is judged on.
constexpr int kRunUp = 40;    // Ticks before those, in which the unknown first velocity dies away.
constexpr int kPhysicsFitPeriod = 32;
constexpr std::int64_t kPixelSquared = std::int64_t{256} * 256;  // The unit of misfit.

}  // namespace

Calibration::Tick& Calibration::advance() {
  const Offset held = newest().held;
  ++now_;
  return newest() = {held};
}

// Positions are whole pixels, so one tick says little. The error is summed over ticks, with a leak, and only
// the part beyond what rounding explains is counted.
Calibration::Replay Calibration::replay(const Physics& physics, int delay) const {
  Replay out;
  Offset drift;
  const auto judge = [&](int& error, int moved, int velocity) {
    error += moved * physics.scale - velocity - error / 8;
    const std::int64_t excess = std::max(0, magnitude(error) - physics.scale);
    out.misfit += excess * excess;
  };
  for (int age = kWindow + kRunUp; age >= 0; --age) {
    const Tick& tick = ago(age);
    const Offset held = ago(age + 1 + delay).held;
    out.velocity = {next_velocity(physics, out.velocity.x, held.x),
                    next_velocity(physics, out.velocity.y, held.y)};
    if (tick.at_rest) out.velocity = {};
    if (age > kWindow || !tick.moved) {
      drift = {};
      continue;
    }
    judge(drift.x, tick.moved->x, out.velocity.x);
    judge(drift.y, tick.moved->y, out.velocity.y);
  }
  return out;
}

// Coordinate descent, in steps that shrink.
std::pair<Physics, std::int64_t> Calibration::fit_physics(int delay) const {
  Physics best = physics_;
  std::int64_t least = replay(best, delay).misfit;
  const struct {
    int Physics::*field;
    int step, most;
  } knobs[] = {{&Physics::max_speed, 256, 4096},
               {&Physics::accel, 32, 4096},
               {&Physics::friction_num, 64, best.friction_den}};
  for (int shrink = 0; shrink < 6; ++shrink) {
    for (const auto& knob : knobs) {
      for (const int direction : {1, -1}) {
        for (Physics trial = best;; best = trial) {
          const int value = trial.*knob.field += direction * (knob.step >> shrink);
          const std::int64_t misfit = value > 0 && value < knob.most ? replay(trial, delay).misfit : least;
          if (misfit >= least) break;
          least = misfit;
        }
      }
    }
  }
  return {best, least};
}

bool Calibration::refit() {
  const std::pair before{delay_, physics_};
  std::int64_t least = replay(physics_, delay_).misfit;
  // A rival must be clearly better, or jitter would change the answer on every tick.
  const auto consider = [&](const Physics& physics, int delay, std::int64_t misfit, std::int64_t to_beat) {
    if (misfit >= std::min(least, to_beat)) return;
    std::tie(physics_, delay_, least) = std::tuple{physics, delay, misfit};
  };
  const std::int64_t clearly_better = least * 3 / 4 - kPixelSquared / 8;
  for (int delay = 0; delay <= kMaxDelay && clearly_better > 0; ++delay) {
    consider(before.second, delay, replay(before.second, delay).misfit, clearly_better);
    if (before.second != Physics{}) consider({}, delay, replay({}, delay).misfit, clearly_better);
  }
  if (least > 24 * kPixelSquared && now_ >= next_physics_fit_) {
    next_physics_fit_ = now_ + kPhysicsFitPeriod;
    const std::int64_t far_better = least / 3;
    const int around = delay_;
    for (int delay = std::max(0, around - 3); delay <= std::min(int{kMaxDelay}, around + 2); ++delay) {
      const auto [physics, misfit] = fit_physics(delay);
      consider(physics, delay, misfit, far_better);
    }
  }
  return before != std::pair{delay_, physics_};
}

}  // namespace crewpilot
