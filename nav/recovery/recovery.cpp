#include "nav/recovery/recovery.h"

namespace crewpilot {
namespace {

constexpr int kTroubleRadius = 10, kTroubleDetour = 8;
constexpr int kShoveTicks = 3;  // A mover at rest needs this long to go one pixel.
constexpr int kShoveRetries = 2;
constexpr int kLeastDetour = 24;  // Pixels. A route grows by less when the mover only feels along a wall.
constexpr int kMostDetours = 200;
constexpr int kMostWallsLearned = 12;  // Beyond this, a new wall no longer excuses a failure.

}  // namespace

StuckDetector::Verdict StuckDetector::check(WorldPos position, int remaining, int delay,
                                            const NavSettings& settings) {
  for (int i = 0; i < kLongestPeriod; ++i)
    repeats_[i] = i < seen_ && recent_[i] == position ? repeats_[i] + 1 : 0;
  std::shift_right(recent_.begin(), recent_.end(), 1);
  recent_[0] = position;
  ++seen_;
  no_closer_for_ = remaining < closest_ ? 0 : no_closer_for_ + 1;
  closest_ = std::min(closest_, remaining);

  const int patience = settings.frozen_ticks + delay;
  Verdict verdict = Verdict::kFine;
  if (repeats_[0] >= patience) {
    verdict = Verdict::kFrozen;
  } else if (std::ranges::max(repeats_) >= patience + kLongestPeriod) {
    verdict = Verdict::kCycling;
  } else if (no_closer_for_ >= settings.no_closer_ticks + delay) {
    verdict = Verdict::kNoCloser;
  }
  if (verdict != Verdict::kFine) *this = {};
  return verdict;
}

bool Recovery::avoids_walkers() const { return shoves_ > kShoveRetries; }

void Recovery::allow_detour(int length) {
  if (length - kLeastDetour <= closest_ || ++detours_ > kMostDetours) return;
  closest_ = INT_MAX;
  detector_.start_over();
}

std::optional<Steering> Recovery::take_over(const NavContext& now) {
  if (++idle_ticks_ > now.settings.approach_deadline) return Steering{{}, Progress::kGaveUp};
  if (sidestep_) {
    const bool is_displaced =
        chebyshev(now.upcoming.position - sidestep_->from) >= now.settings.sidestep_distance;
    if (!is_displaced && now.terrain.tick < sidestep_->until)
      return Steering{sidestep_->direction, Progress::kRecovering};
    sidestep_.reset();
    now.model.forget_failed_moves();
  }
  // A solid mover may be put down inside an obstacle. Within a cell of floor, it is only beside one.
  const WorldPos here = now.model.now().position;
  if (!now.terrain.footprint.solid || now.terrain.snap(here, kCellSize)) return std::nullopt;
  if (has_stood(here, now.settings.frozen_ticks + now.model.delay())) ++failed_exits_;
  now.follower.reset();
  return Steering{way_out(now.terrain, here, failed_exits_), Progress::kRecovering};
}

Steering Recovery::check(const NavContext& now, Offset direction, int remaining) {
  if (remaining < closest_) {
    closest_ = remaining;
    idle_ticks_ = 0;
  }
  const int delay = now.model.delay_at_most();
  const auto verdict = detector_.check(now.model.now().position, remaining, delay, now.settings);
  Steering steering{direction};
  // A mover that slides along an unknown wall is moving, but is frozen on one axis.
  if (const Offset held_back = now.model.held_back(now.settings.frozen_ticks + delay);
      held_back != Offset{}) {
    steering = escalate(now, StuckDetector::Verdict::kFrozen, held_back);
  } else if (verdict != StuckDetector::Verdict::kFine) {
    steering = escalate(now, verdict, direction);
  }
  return now.terrain.footprint.solid && steering.progress == Progress::kMoving ? give_way(now, direction)
                                                                               : steering;
}

// The first failure gets a sidestep, the next two also a route that avoids the spot, and the fourth gives up.
Steering Recovery::escalate(const NavContext& now, StuckDetector::Verdict verdict, Offset pushing) {
  const WorldPos here = now.model.now().position;
  detector_ = {};
  const Danger trouble{Region::disc(here + pushing * (kTroubleRadius / 2), kTroubleRadius), kTroubleDetour};
  now.follower.reset();
  if (verdict == StuckDetector::Verdict::kNoCloser) {
    trouble_spots_.push_back(trouble);
    return {pushing};
  }
  if (verdict == StuckDetector::Verdict::kFrozen && !now.terrain.footprint.solid &&
      now.learner.bumped(now.terrain, here, pushing, now.overlay) && ++walls_learned_ <= kMostWallsLearned) {
    failures_ = 0;  // The new wall explains them, and the way round it will be longer.
    closest_ = INT_MAX;
  }
  if (++failures_ > 3) return {{}, Progress::kGaveUp};
  if (failures_ > 1) trouble_spots_.push_back(trouble);

  // Back off to one side, and to the other next time, if there is room.
  const int ahead = static_cast<int>(std::ranges::find(kCompass, pushing) - std::begin(kCompass));
  const int side = failures_ % 2 == 1 ? 1 : -1;
  const auto turned = [&](int eighths) { return kCompass[(ahead + 8 + side * eighths) % 8]; };
  const auto room = [&](int eighths) {
    return now.terrain.free_run(here, turned(eighths), now.settings.sidestep_distance);
  };
  return sidestep(now, turned(std::ranges::max(std::array{3, 2, 4, -3, -2, 1, -1}, {}, room)));
}

// Whoever is in the way may be about to leave. If not, two movers who both step to their right will pass.
Steering Recovery::give_way(const NavContext& now, Offset pushing) {
  const WorldPos here = now.model.now().position;
  if (!now.crowd.blocks(now.terrain.footprint.at(here), pushing)) return {pushing};
  detector_.pause();
  if (!has_stood(here, kShoveTicks) || ++shoves_ <= kShoveRetries) return {pushing};
  now.follower.reset();
  if (shoves_ % (kShoveRetries + 2) != kShoveRetries + 1) return {pushing};
  const Offset right{-pushing.y, pushing.x};
  const bool has_room = now.terrain.free_run(here, right, now.terrain.footprint.w) > kCellSize;
  return sidestep(now, has_room ? right : right * -1);
}

Steering Recovery::sidestep(const NavContext& now, Offset direction) {
  sidestep_ = {direction, now.model.now().position,
               now.terrain.tick + now.settings.sidestep_ticks + now.model.delay()};
  return {direction, Progress::kRecovering};
}

// True once in every `ticks` calls on which the mover has not moved.
bool Recovery::has_stood(WorldPos here, int ticks) {
  stood_ticks_ = std::exchange(stood_at_, here) == here ? stood_ticks_ + 1 : 0;
  if (stood_ticks_ < ticks) return false;
  stood_ticks_ = 0;
  return true;
}

}  // namespace crewpilot
