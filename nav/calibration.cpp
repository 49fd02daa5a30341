#include "nav/calibration.h"

#include <tuple>

namespace crewpilot {
namespace {

constexpr int kWindow = 224;  // Ticks that a fit is judged on.
constexpr int kRunUp = 40;    // Ticks before those, in which the unknown first velocity dies away.
constexpr int kPhysicsFitPeriod = 16;
// Any server's physics can be said in this scale, so the fitted one always is. It is the unit of misfit too.
constexpr int kPixel = Physics{}.scale;

}  // namespace

Calibration::Tick& Calibration::advance() {
  const Offset held = newest().held;
  ++now_;
  return newest() = {held};
}

// Positions are whole pixels and the carry is not known, so one tick says little. The error is summed over
// ticks, with a leak, and only the part beyond one pixel is counted.
Calibration::Replay Calibration::replay(const Physics& physics, int delay) const {
  Replay out;
  Offset carry;
  Offset drift;
  const auto judge = [&](int held, int& velocity, int& rest, int& error, std::optional<int> moved) {
    velocity = next_velocity(physics, velocity, held);
    rest += velocity;
    const int expected = rest / kPixel;
    rest %= kPixel;
    error = moved ? error + (*moved - expected) * kPixel - error / 16 : 0;
    out.misfit += std::max(0, magnitude(error) - kPixel);
  };
  for (int age = kWindow + kRunUp; age >= 0; --age) {
    const Tick& tick = ago(age);
    const Offset held = ago(age + 1 + delay).held;
    if (age == kWindow) out.misfit = 0;
    judge(held.x, out.velocity.x, carry.x, drift.x, tick.moved_x);
    judge(held.y, out.velocity.y, carry.y, drift.y, tick.moved_y);
    if (tick.at_rest) out.velocity = carry = {};
  }
  return out;
}

// Pattern search: it takes any step that helps, and halves the steps when none does.
std::pair<Physics, std::int64_t> Calibration::fit_physics(int delay) const {
  constexpr int kMostSweeps = 24;
  Physics best = physics_;
  std::int64_t least = replay(best, delay).misfit;
  const struct {
    int Physics::*field;
    int step, most;
  } knobs[] = {{&Physics::max_speed, 128, 4096},
               {&Physics::accel, 32, 4096},
               {&Physics::friction_num, 32, best.friction_den}};
  for (int shrink = 0, sweep = 0; shrink < 6 && sweep < kMostSweeps; ++sweep) {
    const std::int64_t before = least;
    for (const auto& knob : knobs) {
      for (const int direction : {1, -1}) {
        Physics trial = best;
        const int value = trial.*knob.field += direction * (knob.step >> shrink);
        const std::int64_t misfit = value > 0 && value < knob.most ? replay(trial, delay).misfit : least;
        if (misfit < least) std::tie(best, least) = std::pair{trial, misfit};
      }
    }
    if (least == before) ++shrink;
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
  const std::int64_t clearly_better = least * 3 / 4 - kPixel / 8;
  for (int delay = 0; delay <= kMaxDelay && clearly_better > 0; ++delay) {
    consider(before.second, delay, replay(before.second, delay).misfit, clearly_better);
    if (before.second != Physics{}) consider({}, delay, replay({}, delay).misfit, clearly_better);
  }
  if (least > 8 * kPixel && now_ >= next_physics_fit_) {
    const std::int64_t far_better = least / 2;
    const int around = delay_;
    for (int delay = std::max(0, around - 5); delay <= std::min(int{kMaxDelay}, around + 2); ++delay) {
      const auto [physics, misfit] = fit_physics(delay);
      consider(physics, delay, misfit, far_better);
    }
    // This is costly, and no physics explains jitter, so each failure makes it wait longer.
    fruitless_fits_ = least < far_better ? 0 : std::min(fruitless_fits_ + 1, 4);
    next_physics_fit_ = now_ + (kPhysicsFitPeriod << fruitless_fits_);
  }
  return before != std::pair{delay_, physics_};
}

}  // namespace crewpilot
