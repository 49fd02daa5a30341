#include "nav/steering/motion_model.h"

namespace crewpilot {
namespace {

constexpr int kJumpPixels = 20;  // More than any walk in one tick.
constexpr int kRefitPeriod = 3;
constexpr int kTurnsToTrust = 16;

bool in_the_open(const Terrain& terrain, WorldPos p) {
  return std::ranges::all_of(kCompass, [&](Offset d) { return terrain.fits(p + d * 2); });
}

// The mover was not where the model said, so it has only just crossed into this pixel, or not quite left it.
void correct_carry(int& carry, int error, int velocity, int scale) {
  if (error != 0) carry = sign(error) == sign(velocity) ? 0 : sign(velocity) * (scale - 1);
}

}  // namespace

void MotionModel::step(const Terrain& terrain, Motion& motion, Offset direction) const {
  if (flying_) return step_flight(physics(), motion, direction, terrain.known_bounds());
  // A cell that is part wall can seem to hold a mover that is only beside the wall.
  const bool inside_wall = !terrain.fits(motion.position);
  step_motion(
      physics(), motion, direction, [&](WorldPos p) { return inside_wall || terrain.fits(p); },
      terrain.footprint.slide);
}

bool MotionModel::observe(const Terrain& terrain, const MoverState& mover) {
  Calibration::Tick& tick = calibration_.advance();
  const WorldPos before = now_.position;
  const bool was_located = std::exchange(located_, mover.position.has_value());
  const bool open_before = std::exchange(was_in_the_open_, false);
  flying_ = mover.flying;
  --refit_wait_;

  const bool jumped = was_located && located_ && chebyshev(*mover.position - before) > kJumpPixels;
  step(terrain, now_, calibration_.acting(0));
  if (mover.parked || jumped) {
    tick.at_rest = true;
    now_ = {now_.position};
  }
  if (!located_) return false;

  const Offset error = *mover.position - now_.position;
  now_.position = *mover.position;
  was_in_the_open_ = mover.exact && (flying_ ? terrain.known_bounds().grown(-1).contains(now_.position)
                                             : in_the_open(terrain, now_.position));
  if (!was_located || jumped) return jumped;
  // An axis that stays still says nothing of the delay: an unknown wall would look like a very long one.
  const Offset moved = now_.position - before;
  const Offset moved_before = std::exchange(last_move_, moved);
  if (open_before && was_in_the_open_) {
    if (moved.x != 0 || moved_before.x != 0) tick.moved_x = moved.x;
    if (moved.y != 0 || moved_before.y != 0) tick.moved_y = moved.y;
  }
  has_moved_ = has_moved_ || moved != Offset{};
  const auto count_failures = [](int& failures, int went, int missed) {
    failures = went == 0 && missed != 0 ? failures + 1 : 0;
  };
  count_failures(failed_moves_.x, moved.x, error.x);
  count_failures(failed_moves_.y, moved.y, error.y);
  if (error == Offset{}) {
    if (calibration_.acting(-2) != calibration_.acting(-3)) doubt_ = std::max(0, doubt_ - 1);
    return false;
  }
  doubt_ = kTurnsToTrust;

  correct_carry(now_.carry.x, error.x, now_.velocity.x, physics().scale);
  correct_carry(now_.carry.y, error.y, now_.velocity.y, physics().scale);
  if (refit_wait_ <= 0) {
    refit_wait_ = kRefitPeriod;
    if (calibration_.refit()) now_.velocity = calibration_.velocity();
  }
  return false;
}

Offset MotionModel::held_back(int ticks) const {
  return {failed_moves_.x >= ticks ? sign(now_.velocity.x) : 0,
          failed_moves_.y >= ticks ? sign(now_.velocity.y) : 0};
}

std::optional<WorldPos> MotionModel::expected(const Terrain& terrain) const {
  if (!located_) return std::nullopt;
  Motion next = now_;
  step(terrain, next, calibration_.acting(1));
  return next.position;
}

Motion MotionModel::upcoming(const Terrain& terrain) const {
  Motion motion = now_;
  for (int ahead = 1; ahead <= delay(); ++ahead) step(terrain, motion, calibration_.acting(ahead));
  return motion;
}

WorldPos MotionModel::coasted(const Terrain& terrain, Motion motion) const {
  constexpr int kHorizon = 96;
  for (int tick = 0; tick < kHorizon && motion.velocity != Offset{}; ++tick) step(terrain, motion, {});
  return motion.position;
}

}  // namespace crewpilot
