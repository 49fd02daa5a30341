#include "nav/steering/calibration.h"

#include <tuple>

namespace crewpilot {
namespace {

constexpr int kWindow = 224;  // Ticks that a fit is judged on.
constexpr int kRunUp = 40;    // Ticks before those, in which the unknown first velocity dies away.
constexpr int kPhysicsFitPeriod = 16;
// Fitted physics and misfits are both in units of 1/kPixel pixel, whatever scale the server uses.
constexpr int kPixel = Physics{}.scale;
constexpr int kPoorFit = 8 * kPixel;
constexpr int kJitterError = 5 * kPixel;  // What a press that is two ticks early or late can explain.
constexpr int kMostDoublings = 6;
constexpr int kUsualDelays = 24;  // Longer ones are tried only if these fit badly.
constexpr std::array kDelaysNear = {0, -1, 1, -2, 2, -3, -4, -5};

}  // namespace

// No fit explains jitter or a server that ignores the buttons, so each failed search doubles the wait.
void Calibration::Search::note(bool found, std::int64_t now, int period) {
  failures = found ? 0 : std::min(failures + 1, kMostDoublings);
  next = now + (period << failures);
}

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
    out.gross_misfit += std::max(0, magnitude(error) - kJitterError);
  };
  for (int age = kWindow + kRunUp; age >= 0; --age) {
    const Tick& tick = ago(age);
    const Offset held = ago(age + 1 + delay).held;
    if (age == kWindow) out.misfit = out.gross_misfit = 0;
    judge(held.x, out.velocity.x, carry.x, drift.x, tick.moved_x);
    judge(held.y, out.velocity.y, carry.y, drift.y, tick.moved_y);
    if (tick.at_rest) out.velocity = carry = {};
  }
  return out;
}

// Pattern search: it takes any step that helps, and halves the steps when none does.
std::pair<Physics, std::int64_t> Calibration::fit_physics(int delay) const {
  constexpr int kMostSweeps = 24;
  // After a round that found nothing, it starts afresh, in case it is in a local minimum.
  Physics best = physics_search_.failures % 2 == 0 ? physics_ : Physics{};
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

// A fit is costly, so each call tries one delay. The last of a round returns the best.
std::optional<Calibration::Guess> Calibration::search_physics() {
  const int delay = std::clamp(delay_ + kDelaysNear[physics_fits_], 0, int{kMaxDelay});
  const auto [physics, misfit] = fit_physics(delay);
  if (physics_fits_ == 0 || misfit < replay(best_guess_.physics, best_guess_.delay).misfit)
    best_guess_ = {physics, delay};
  physics_fits_ = (physics_fits_ + 1) % kDelaysNear.size();
  return physics_fits_ == 0 ? std::optional(best_guess_) : std::nullopt;
}

bool Calibration::refit() {
  const std::pair before{delay_, physics_};
  std::int64_t least = replay(physics_, delay_).misfit;
  // A new fit must be clearly better, or jitter would change the answer on every tick.
  const auto consider = [&](const Physics& physics, int delay, std::int64_t misfit, std::int64_t to_beat) {
    if (misfit >= std::min(least, to_beat)) return;
    std::tie(physics_, delay_, least) = std::tuple{physics, delay, misfit};
  };
  const std::int64_t clearly_better = least * 3 / 4 - kPixel / 8;
  if (clearly_better > 0 && now_ >= delay_search_.next) {
    for (int delay = 0; delay <= kMaxDelay; ++delay) {
      if (delay == kUsualDelays + 1 && delay_ < delay && replay(physics_, delay_).gross_misfit <= kPoorFit)
        break;
      consider(before.second, delay, replay(before.second, delay).misfit, clearly_better);
      if (before.second != Physics{}) consider({}, delay, replay({}, delay).misfit, clearly_better);
    }
    delay_search_.note(least < clearly_better || least < kPoorFit, now_, 1);
  }
  // Wrong physics can fit jitter fairly well, so leaving the default needs an error that jitter cannot
  // explain.
  const bool is_default = physics_ == Physics{};
  if (least > kPoorFit && now_ >= physics_search_.next &&
      (physics_fits_ > 0 || !is_default || replay(physics_, delay_).gross_misfit > kPoorFit)) {
    if (const std::optional<Guess> found = search_physics()) {
      const std::int64_t far_better = is_default ? least / 2 : least * 3 / 4;
      consider(found->physics, found->delay, replay(found->physics, found->delay).misfit, far_better);
      physics_search_.note(least < far_better, now_, kPhysicsFitPeriod);
    }
  }
  return before != std::pair{delay_, physics_};
}

}  // namespace crewpilot
