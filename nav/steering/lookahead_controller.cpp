#include "nav/steering/lookahead_controller.h"

#include <climits>

#include "nav/planning/simplify.h"
#include "nav/recovery/recovery.h"

namespace crewpilot {
namespace {

constexpr int kPixelCost = 64;     // The cost of one pixel.
constexpr int kLongestCoast = 10;  // Pixels.
constexpr int kEffortFromScratch = 6;
constexpr int kEaseAtTopSpeed = 8;
constexpr int kHopeless = 3;  // Pixels behind, summed over every fifth tick.

Offset coast(const Physics& physics, const Motion& motion) {
  const auto along = [&](int velocity, int carry) {
    return (carry + velocity * physics.friction_num / (physics.friction_den - physics.friction_num)) /
           physics.scale;
  };
  return {along(motion.velocity.x, motion.carry.x), along(motion.velocity.y, motion.carry.y)};
}

// As step_motion(), but with few branches and no division. It does nothing, and returns false, unless the
// physics has the usual scale and nothing is in the way.
bool step_in_the_open(const Physics& physics, Motion& motion, Offset direction, const Bitmap& floor) {
  constexpr int kScale = Physics{}.scale, kFurthest = 3;
  const WorldPos from = motion.position;
  if (physics.scale != kScale || physics.friction_den != kScale ||
      !floor.bounds().grown(-kFurthest).contains(from))
    return false;
  Physics usual = physics;
  usual.friction_den = kScale;
  const Offset velocity{next_velocity(usual, motion.velocity.x, direction.x),
                        next_velocity(usual, motion.velocity.y, direction.y)};
  const Offset carry{motion.carry.x + velocity.x, motion.carry.y + velocity.y};
  const Offset step{carry.x / kScale, carry.y / kScale};
  if (chebyshev(step) > kFurthest) return false;

  const WorldPos corner = from + Offset{step.x, 0};
  const std::uint64_t row = (std::uint64_t{2} << magnitude(step.x)) - 1;
  bool is_open = (floor.run_inside({std::min(from.x, corner.x), from.y}) & row) == row;
  for (int k = 1; k <= kFurthest; ++k)
    is_open &= floor.at_inside(corner + Offset{0, std::clamp(step.y, -k, k)});
  if (is_open) motion = {from + step, velocity, {carry.x % kScale, carry.y % kScale}};
  return is_open;
}

// On ice, stopping takes longer than the list looks ahead.
bool stops_soon(const Physics& physics) {
  return physics.friction_num < physics.friction_den &&
         coast(physics, {{}, {physics.max_speed, 0}, {}}).x <= kLongestCoast;
}

}  // namespace

// The cost is the time taken, as pixels at top speed, plus the distance then left to the next station.
LookaheadController::Outcome LookaheadController::try_out(const NavContext& now, const Target& target,
                                                          const Moves& moves, int first, Trace& trace,
                                                          const Trace* rival) {
  const Physics physics = now.model.physics();
  const Map& map = *now.terrain.map;
  const bool flying = now.model.flying();
  Motion motion = trace.steps[first].motion;
  const Rect area = target.station.area();
  const int tick_cost = kPixelCost * physics.max_speed / physics.scale;
  // Of two lists that end alike, the one that gains ground sooner is easier to improve.
  int lateness = trace.steps[first].lateness;
  for (int tick = first + 1; tick <= kHorizon; ++tick) {
    trace.steps[tick - 1] = {motion, lateness};
    trace.length = tick;
    if (flying) {
      step_flight(physics, motion, moves[tick - 1], map.source.bounds());
    } else if (!step_in_the_open(physics, motion, moves[tick - 1], map.floor)) {
      step_motion(
          physics, motion, moves[tick - 1], [&](WorldPos p) { return map.floor.at(p); },
          now.terrain.footprint.slide);
    }
    if (tick % 5 == 0) {
      lateness += std::min(target.station.left(motion.position), kMaxWorldSize) * kPixelCost / 16;
      if (rival != nullptr && tick < rival->length &&
          lateness > rival->steps[tick].lateness + kHopeless * kPixelCost / 16)
        return {INT_MAX};
    }
    if (!area.contains(motion.position)) continue;
    const WorldPos rest = motion.position + coast(physics, motion);
    if (!area.grown(-now.margin).contains(rest)) continue;
    const int onward =
        target.next ? std::min(target.next->left(rest), target.next->left(motion.position) + kLongestCoast)
                    : 0;
    const int extra = std::clamp(onward - target.nearest_exit, 0, std::max(area.w, area.h) + kLongestCoast);
    return {tick * tick_cost + extra * kPixelCost + lateness, rest, true};
  }
  const int left = std::min(target.station.left(motion.position), kMaxWorldSize) + std::max(area.w, area.h) +
                   kLongestCoast;
  return {kHorizon * tick_cost + left * kPixelCost + lateness, motion.position};
}

// A copy of the list with one axis, or both, held one way for a stretch. Early stretches are tried most
// often.
LookaheadController::Moves LookaheadController::changed() {
  Moves moves = moves_;
  const int first =
      std::min(random_.below(kHorizon), random_.below(kHorizon)) * std::min(1, random_.below(3));
  const int end = random_.below(2) == 0 ? kHorizon : random_.between(first + 1, kHorizon);
  const int axes = random_.below(5);
  const Offset way{random_.between(-1, 1), random_.between(-1, 1)};
  for (int tick = first; tick < end; ++tick) {
    if (axes <= 2) moves[tick].x = way.x;
    if (axes >= 2) moves[tick].y = way.y;
  }
  return moves;
}

void LookaheadController::improve(const NavContext& now, const Target& target) {
  int tries = now.settings.race_tries;
  Trace best_trace{{{{now.upcoming}}}}, trace;
  const int left = target.station.left(now.upcoming.position);
  const auto gains_ground = [&] {
    return best_.arrives || left - target.station.left(best_.end) > kHorizon / 2;
  };
  const auto consider = [&](const Moves& moves) {
    const auto first = static_cast<int>(std::ranges::mismatch(moves, moves_).in1 - moves.begin());
    if (first >= best_trace.length) return;
    trace.steps[first] = best_trace.steps[first];
    const Outcome outcome = try_out(now, target, moves, first, trace, gains_ground() ? &best_trace : nullptr);
    if (outcome.cost >= best_.cost) return;
    best_ = outcome;
    moves_ = moves;
    best_trace.length = trace.length;
    std::copy(trace.steps.begin() + first, trace.steps.begin() + trace.length,
              best_trace.steps.begin() + first);
  };
  std::shift_left(moves_.begin(), moves_.end(), 1);
  best_ = try_out(now, target, moves_, 0, best_trace, nullptr);
  const int gain = left - target.station.left(best_.end);
  const Physics& physics = now.model.physics();
  // On most of a walk the list already gains ground at top speed, and little could beat it.
  if (!best_.arrives && gain >= kHorizon * physics.max_speed / physics.scale) tries /= kEaseAtTopSpeed;
  if (!std::exchange(started_, true) || !gains_ground()) {
    for (const Offset way : kCompass) {
      Moves straight;
      straight.fill(way);
      consider(straight);
    }
    tries *= kEffortFromScratch;
  }
  Moves sooner = moves_;
  std::shift_left(sooner.begin(), sooner.end(), 1);
  consider(sooner);
  for (int i = 0; i < tries; ++i) consider(changed());
}

std::optional<Steering> LookaheadController::steer(const NavContext& now, Recovery& recovery) {
  const Map& map = *now.terrain.map;
  const bool flying = now.model.flying();
  const bool fields_hold =
      flying || (now.terrain.is_plain() && now.dangers.empty() && !recovery.has_had_trouble());
  if (now.goal.station < 0 || !map.fields || !fields_hold || !stops_soon(now.model.physics()))
    return std::nullopt;
  Target target{{map, now.goal.station, flying}};
  const int left = target.station.left(now.upcoming.position);
  if (left == StationDistance::kFar) return std::nullopt;
  if (!started_) ++now.plans_made;
  if (!started_ && !flying) {
    // This route is for the log, and for the next controller if this one declines.
    const std::vector<WorldPos> path = target.station.path_from(now.upcoming.position);
    if (!path.empty()) now.follower.emplace(Route::through(simplify(path, now.terrain, now.settings)));
  }
  if (now.goal.next_station >= 0) {
    const StationDistance& next = target.next.emplace(map, now.goal.next_station, flying);
    const Rect area = target.station.area();
    int nearest = next.left(area.center());
    for (const Offset way : kCompass)
      nearest = std::min(nearest, next.left(area.clamp(area.center() + way * kMaxWorldSize)));
    target.nearest_exit = nearest - kLongestCoast;
  }
  improve(now, target);
  now.aim = best_.end;
  return flying ? Steering{moves_[0]} : recovery.check(now, moves_[0], left);
}

}  // namespace crewpilot
