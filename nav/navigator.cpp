#include "nav/navigator.h"

#include "nav/planning/simplify.h"

namespace crewpilot {
namespace {

constexpr int kJumpReach = 6;
constexpr int kUnsureMargin = 3;
constexpr int kMostBanDoublings = 4;
constexpr int kTroubleRadius = 10;
constexpr int kTroubleDetour = 8;
constexpr int kShoveTicks = 3;  // From rest, the first pixel takes as long.
constexpr int kShoveRetries = 2;
constexpr int kLeastDetour = 24;  // Less than this is only feeling along a wall.
constexpr int kMostDetours = 200;
constexpr int kMostWallsLearned = 12;  // After that, a trip's failures count again.

}  // namespace

std::string_view name_of(Progress progress) {
  constexpr std::string_view kNames[] = {"planning", "moving",   "at a vent", "recovering",
                                         "arrived",  "no route", "gave up"};
  return kNames[static_cast<int>(progress)];
}

Navigator::Navigator(SharedMap map, Footprint footprint, const NavSettings& settings)
    : map_(std::move(map)), footprint_(footprint), settings_(settings), planner_(settings) {}

void Navigator::observe(const Fix& fix) {
  ++tick_;
  const WorldPos before = model_.now().position;
  const bool was_located = model_.located();
  const bool jumped = model_.observe(terrain(), fix);
  if (std::exchange(flying_, fix.flying) != fix.flying || fix.parked || jumped) trip_ = {};
  // A vent can leave the mover in a wall, but only walking there shows that it is floor.
  const bool walked = was_located && fix.position && *fix.position != before && !jumped && !flying_;
  if (walked && fix.exact && !footprint_.solid) GroundLearner::stood(terrain(), *fix.position, overlay_);
}

void Navigator::reset() {
  trip_ = {};
  bans_.clear();
  dangers_.clear();
}

void Navigator::ban(int id) {
  Ban& entry = bans_[id];
  entry.until = tick_ + (settings_.ban_ticks << std::min(entry.count++, kMostBanDoublings));
}

bool Navigator::is_banned(int id) const {
  const auto entry = bans_.find(id);
  return entry != bans_.end() && tick_ < entry->second.until;
}

Drive Navigator::drive(const Goal& goal) {
  if (!trip_.goal || trip_.goal->id != goal.id) trip_ = {};
  if (std::exchange(last_drive_tick_, tick_) + 1 < tick_) trip_.detector.pause();
  if (route_is_stale(goal)) trip_.follower.reset();
  trip_.goal = goal;

  const Motion upcoming = model_.upcoming(terrain());
  if (has_arrived(upcoming)) {
    if (is_banned(goal.id)) bans_[goal.id].until = 0;
    trip_ = {goal};
    return {{}, Progress::kArrived};
  }
  if (flying_) {
    if (const std::optional<Drive> raced = race(upcoming)) return *raced;
    const Rect inner = goal.region.core.grown(-3);
    const WorldPos aim = inner.empty() ? goal.region.core.center() : inner.clamp(upcoming.position);
    trip_.aim = aim;
    return {steer_toward(model_.physics(), upcoming, aim), Progress::kMoving};
  }
  if (++trip_.idle_ticks > settings_.approach_deadline) return give_up(Progress::kGaveUp);

  if (const std::optional<Sidestep> step = trip_.sidestep) {
    const bool displaced = chebyshev(upcoming.position - step->from) >= settings_.sidestep_distance;
    if (!displaced && tick_ < step->until) return {step->direction, Progress::kRecovering};
    trip_.sidestep.reset();
    model_.forget_failed_moves();
  }
  if (const std::optional<Drive> raced = race(upcoming)) return *raced;
  if (!footprint_.solid) return follow(upcoming);
  if (const std::optional<Drive> leaving = walk_out()) return *leaving;
  const Drive drive = follow(upcoming);
  return drive.progress == Progress::kMoving ? give_way(drive.direction).value_or(drive) : drive;
}

Terrain Navigator::planned_terrain() const {
  Terrain ground = terrain();
  ground.bodies = trip_.bodies;
  return ground;
}

// True once in every `ticks` for which it has not moved.
bool Navigator::is_stopped(int ticks) {
  const WorldPos here = model_.now().position;
  trip_.stood_ticks = std::exchange(trip_.stood_at, here) == here ? trip_.stood_ticks + 1 : 0;
  if (trip_.stood_ticks < ticks) return false;
  trip_.stood_ticks = 0;
  return true;
}

// A cell that is part wall can seem to hold a mover that is only beside the wall, and that needs no help.
std::optional<Drive> Navigator::walk_out() {
  const WorldPos here = model_.now().position;
  if (terrain().snap(here, kCellSize)) return std::nullopt;
  if (is_stopped(settings_.frozen_ticks + model_.delay())) ++trip_.ways_out;
  trip_.follower.reset();
  return Drive{way_out(terrain(), here, trip_.ways_out), Progress::kRecovering};
}

// Whoever is in the way may be about to leave. If not, two who both step to their right pass each other.
std::optional<Drive> Navigator::give_way(Offset pushing) {
  const WorldPos here = model_.now().position;
  if (!crowd_.blocks(footprint_.at(here), pushing)) return std::nullopt;
  trip_.detector.pause();
  if (!is_stopped(kShoveTicks) || ++trip_.shoves <= kShoveRetries) return std::nullopt;
  trip_.follower.reset();
  if (trip_.shoves % (kShoveRetries + 2) != kShoveRetries + 1) return std::nullopt;
  const Offset right{-pushing.y, pushing.x};
  const bool has_room = terrain().free_run(here, right, footprint_.w) > kCellSize;
  trip_.sidestep = {has_room ? right : right * -1, here, tick_ + settings_.sidestep_ticks + model_.delay()};
  return Drive{trip_.sidestep->direction, Progress::kRecovering};
}

// The fields know only the map, so any trouble or danger hands the trip to the planner.
std::optional<Drive> Navigator::race(const Motion& upcoming) {
  const Goal& goal = *trip_.goal;
  const bool is_untroubled =
      terrain().is_plain() && dangers_.empty() && trip_.trouble_spots.empty() && trip_.failures == 0;
  if (goal.station < 0 || !map_->fields || !(flying_ || is_untroubled) ||
      !LookaheadController::suits(model_.physics()))
    return std::nullopt;
  const StationDistance course(*map_, goal.station, flying_);
  const int left = course.left(upcoming.position);
  if (left == StationDistance::kFar) return std::nullopt;
  if (!trip_.lookahead) {
    trip_.lookahead.emplace();
    ++plans_made_;
    Route route;
    if (!flying_) {
      for (const WorldPos corner : simplify(course.path_from(upcoming.position), terrain(), settings_))
        route.corners.push_back({corner});
    }
    if (!route.corners.empty()) trip_.follower.emplace(std::move(route));
  }
  Race race{*map_, model_.physics(), course, std::nullopt, flying_, margin()};
  if (goal.next_station >= 0) race.next.emplace(*map_, goal.next_station, flying_);
  const Drive drive{trip_.lookahead->steer(race, upcoming, settings_.race_tries), Progress::kMoving};
  trip_.aim = trip_.lookahead->aim();
  return flying_ ? drive : watch(drive, left);
}

int Navigator::margin() const {
  const Rect area = trip_.goal->region.core;
  return model_.is_steady() ? 0 : std::min(kUnsureMargin, (std::min(area.w, area.h) - 1) / 2);
}

// A prediction that is in doubt must put it well inside, or a lost pulse leaves it waiting a pixel short.
bool Navigator::has_arrived(const Motion& upcoming) const {
  const Region& region = trip_.goal->region;
  if (!region.contains(upcoming.position)) return false;
  const bool needs_margin =
      trip_.goal->station >= 0 && margin() > 0 && !region.contains(model_.now().position);
  return Region{region.core.grown(needs_margin ? -margin() : 0), region.range}.contains(
      model_.coasted(terrain(), upcoming));
}

bool Navigator::route_is_stale(const Goal& goal) {
  if (!trip_.follower) return false;
  if (goal.jumps != trip_.goal->jumps) return true;
  if (goal.region != trip_.goal->region && !goal.region.contains(trip_.follower->route().corners.back().at)) {
    return true;
  }
  if (std::exchange(trip_.crowd_revision, crowd_.revision()) != crowd_.revision()) {
    const std::vector<Rect> standing = crowd_.obstacles(goal.approached, false);
    Terrain ground = terrain();
    ground.bodies = standing;
    if (!trip_.follower->is_clear(ground)) return true;
  }
  return std::exchange(trip_.overlay_revision, overlay_.revision()) != overlay_.revision() &&
         !trip_.follower->is_clear(planned_terrain());
}

std::vector<Danger> Navigator::avoided() const {
  std::vector<Danger> avoid = trip_.trouble_spots;
  if (!trip_.goal->retreat) avoid.insert(avoid.end(), dangers_.begin(), dangers_.end());
  return avoid;
}

std::optional<Plan> Navigator::replan(WorldPos from) {
  const std::vector<Danger> avoid = avoided();
  if (!trip_.planning) trip_.bodies = crowd_.obstacles(trip_.goal->approached, trip_.shoves > kShoveRetries);
  Terrain ground = planned_terrain();
  ground.dangers = avoid;
  if (!trip_.planning) {
    ++plans_made_;
    if (grower_) grower_->update(ground, planner_.edit_graph(*map_));
    trip_.crowd_revision = crowd_.revision();
    trip_.overlay_revision = overlay_.revision();
    planner_.begin(ground, from, trip_.goal->region, trip_.goal->jumps);
  }
  std::optional<Plan> result = planner_.advance(ground);
  if (result && !*result && !trip_.bodies.empty()) {
    // Bodies that close the only way will not stay for ever.
    trip_.bodies.clear();
    ground.bodies = {};
    planner_.begin(ground, from, trip_.goal->region, trip_.goal->jumps);
    result.reset();
  }
  trip_.planning = !result;
  return result;
}

// A wall that is found makes the way longer, which is no lack of progress; unless that goes on for ever.
std::optional<Plan> Navigator::find_way(WorldPos from) {
  const std::vector<Danger> avoid = avoided();
  Terrain ground = terrain();
  ground.dangers = avoid;
  if (!trip_.planning) {
    ++plans_made_;
    unmapped_planner_->begin(overlay_, from, trip_.goal->region);
  }
  std::optional<Plan> result = unmapped_planner_->advance(ground, overlay_, settings_);
  trip_.planning = !result;
  const bool is_longer = result && *result && (*result)->length() - kLeastDetour > trip_.closest;
  if (is_longer && !unmapped_planner_->doubted_bumps() && ++trip_.detours <= kMostDetours) {
    trip_.closest = INT_MAX;
    trip_.detector.start_over();
  }
  return result;
}

Drive Navigator::follow(const Motion& upcoming) {
  const Physics& physics = model_.physics();
  const int reach = settings_.look_ahead +
                    (physics.max_speed + stopping_distance(physics, physics.max_speed)) / physics.scale;
  std::optional<WorldPos> aim;
  if (trip_.follower) aim = trip_.follower->aim(planned_terrain(), upcoming.position, reach, settings_);
  if (!aim) {
    trip_.follower.reset();
    std::optional<Plan> result = unmapped_planner_ ? find_way(upcoming.position) : replan(upcoming.position);
    // Walls that were only felt may be imagined; try without them before believing that there is no way.
    if (!result || (!*result && overlay_.forget(Evidence::kBump))) return {{}, Progress::kPlanning};
    if (!*result) return give_up(Progress::kNoRoute);
    RouteFollower& follower = trip_.follower.emplace(**std::move(result));
    aim = follower.aim(planned_terrain(), upcoming.position, reach, settings_)
              .value_or(follower.route().corners[0].at);
  }

  trip_.aim = aim;
  const RouteFollower& follower = *trip_.follower;
  // A corner is passed, not stopped at, so it aims beyond one that cuts its view short.
  Offset gap = *aim - upcoming.position;
  if (const int length = chebyshev(gap); length > 0 && length < reach && *aim != follower.walk_end()) {
    const int longer = std::min(reach, length + settings_.corner_overrun);
    gap = {gap.x * longer / length, gap.y * longer / length};
  }
  const Offset direction = steer_toward(physics, upcoming, upcoming.position + gap);
  if (follower.ends_in_jump() && in_range(upcoming.position, follower.walk_end(), kJumpReach)) {
    if (++trip_.jump_ticks > settings_.effect_deadline) return give_up(Progress::kGaveUp);
    return {direction, Progress::kAtJump};
  }
  // A goal inside a wall was snapped to the floor beside it, and that is as near as it gets.
  if (!trip_.goal->region.contains(follower.walk_end()) && upcoming.position == follower.walk_end() &&
      direction == Offset{}) {
    trip_.idle_ticks = 0;
    return {{}, Progress::kArrived};
  }
  return watch({direction, Progress::kMoving}, follower.remaining());
}

Drive Navigator::watch(Drive drive, int remaining) {
  if (remaining < trip_.closest) {
    trip_.closest = remaining;
    trip_.idle_ticks = 0;
  }
  const auto verdict =
      trip_.detector.check(model_.now().position, remaining, model_.delay_at_most(), settings_);
  // Sliding along an unknown wall is movement, but one axis is frozen all the same.
  const Offset held_back = model_.held_back(settings_.frozen_ticks + model_.delay_at_most());
  if (held_back != Offset{}) return recover(StuckDetector::Verdict::kFrozen, held_back);
  return verdict == StuckDetector::Verdict::kFine ? drive : recover(verdict, drive.direction);
}

// Each failure changes something more: the mover's place, then the way in, then the goal.
Drive Navigator::recover(StuckDetector::Verdict verdict, Offset pushing) {
  const WorldPos here = model_.now().position;
  trip_.detector = {};
  const Danger trouble{Region::disc(here + pushing * (kTroubleRadius / 2), kTroubleRadius), kTroubleDetour};
  trip_.follower.reset();
  if (verdict == StuckDetector::Verdict::kNoCloser) {
    trip_.trouble_spots.push_back(trouble);
    return {pushing, Progress::kMoving};
  }
  if (verdict == StuckDetector::Verdict::kFrozen && !footprint_.solid &&
      learner_.bumped(terrain(), here, pushing, overlay_) && ++trip_.walls_learned <= kMostWallsLearned) {
    trip_.failures = 0;  // The wall explains them, and the way round it is a new, longer trip.
    trip_.closest = INT_MAX;
  }
  if (++trip_.failures > 3) return give_up(Progress::kGaveUp);
  if (trip_.failures > 1) trip_.trouble_spots.push_back(trouble);

  // Back off to one side, and to the other next time, if there is room.
  const int ahead = static_cast<int>(std::ranges::find(kCompass, pushing) - std::begin(kCompass));
  const int side = trip_.failures % 2 == 1 ? 1 : -1;
  const auto turned = [&](int eighths) { return kCompass[(ahead + 8 + side * eighths) % 8]; };
  const Offset way = turned(std::ranges::max(std::array{3, 2, 4, -3, -2, 1, -1}, {}, [&](int eighths) {
    return terrain().free_run(here, turned(eighths), settings_.sidestep_distance);
  }));
  trip_.sidestep = {way, here, tick_ + settings_.sidestep_ticks + model_.delay()};
  return {way, Progress::kRecovering};
}

Drive Navigator::give_up(Progress why) {
  ban(trip_.goal->id);
  trip_ = {};
  return {{}, why};
}

}  // namespace crewpilot
