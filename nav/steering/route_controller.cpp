#include "nav/steering/route_controller.h"

#include "nav/recovery/recovery.h"

namespace crewpilot {

Terrain RouteController::planned_terrain(const NavContext& now) const {
  Terrain ground = now.terrain;
  ground.bodies = bodies_;
  return ground;
}

bool RouteController::is_stale(const NavContext& now, const Goal& before) {
  const Goal& goal = now.goal;
  if (goal.jumps != before.jumps) return true;
  if (goal.region != before.region && !goal.region.contains(now.follower->route().corners.back().at))
    return true;
  if (std::exchange(crowd_revision_, now.crowd.revision()) != now.crowd.revision()) {
    const std::vector<Rect> standing = now.crowd.obstacles(goal.approached, false);
    Terrain ground = now.terrain;
    ground.bodies = standing;
    if (!now.follower->is_clear(ground)) return true;
  }
  return std::exchange(overlay_revision_, now.overlay.revision()) != now.overlay.revision() &&
         !now.follower->is_clear(planned_terrain(now));
}

std::optional<Plan> RouteController::plan(const NavContext& now, Recovery& recovery) {
  std::vector<Danger> avoided = recovery.trouble_spots();
  avoided.insert(avoided.end(), now.dangers.begin(), now.dangers.end());
  if (!is_planning_) bodies_ = now.crowd.obstacles(now.goal.approached, recovery.avoids_walkers());
  Terrain ground = planned_terrain(now);
  ground.dangers = avoided;
  ground.skirts_dangers = !now.dangers.empty();
  if (!is_planning_) {
    ++now.plans_made;
    crowd_revision_ = now.crowd.revision();
    if (!now.planner.doubts_walls()) overlay_revision_ = now.overlay.revision();
    now.planner.prepare(ground);
    now.planner.begin(ground, now.upcoming.position, now.goal.region, now.goal.jumps);
  }
  std::optional<Plan> result = now.planner.advance(ground, now.overlay);
  if (result && !*result && !bodies_.empty()) {
    // Bodies that close the only way will not stay for ever, so plan through them.
    bodies_.clear();
    ground.bodies = {};
    now.planner.begin(ground, now.upcoming.position, now.goal.region, now.goal.jumps);
    result.reset();
  }
  is_planning_ = !result;
  if (result && *result && (now.planner.expects_detours() || !now.dangers.empty()))
    recovery.allow_detour((*result)->length());
  return result;
}

std::optional<Steering> RouteController::steer(const NavContext& now, Recovery& recovery) {
  constexpr int kJumpReach = 6;
  const Physics& physics = now.model.physics();
  const WorldPos from = now.upcoming.position;
  const int reach = now.settings.look_ahead +
                    (physics.max_speed + stopping_distance(physics, physics.max_speed)) / physics.scale;
  const auto next_aim = [&] { return now.follower->aim(planned_terrain(now), from, reach, now.settings); };
  std::optional<WorldPos> aim = now.follower ? next_aim() : std::nullopt;
  if (!aim) {
    now.follower.reset();
    std::optional<Plan> result = plan(now, recovery);
    // A wall known only from bumps may be imagined, so try without those before reporting no route.
    if (!result || (!*result && now.overlay.forget(Evidence::kBump)))
      return Steering{{}, Progress::kPlanning};
    if (!*result) return Steering{{}, Progress::kNoRoute};
    now.follower.emplace(**std::move(result));
    aim = next_aim().value_or(now.follower->route().corners[0].at);
  }

  now.aim = aim;
  const WorldPos end = now.follower->walk_end();
  // The mover should not brake for a corner, so aim beyond one that cuts the view short.
  Offset gap = *aim - from;
  if (const int length = chebyshev(gap); length > 0 && length < reach && *aim != end) {
    const int longer = std::min(reach, length + now.settings.corner_overrun);
    gap = {gap.x * longer / length, gap.y * longer / length};
  }
  const Offset direction = steer_toward(physics, now.upcoming, from + gap);
  if (now.follower->ends_in_jump() && in_range(from, end, kJumpReach)) {
    if (++jump_ticks_ > now.settings.effect_deadline) return Steering{{}, Progress::kGaveUp};
    return Steering{direction, Progress::kAtJump};
  }
  // A goal inside a wall was snapped to the floor beside it, and the mover can get no nearer.
  if (!now.goal.region.contains(end) && from == end && direction == Offset{}) {
    recovery.restart_deadline();
    return Steering{{}, Progress::kArrived};
  }
  return recovery.check(now, direction, now.follower->remaining());
}

}  // namespace crewpilot
