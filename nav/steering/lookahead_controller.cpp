#include "nav/steering/lookahead_controller.h"

namespace crewpilot {
namespace {

constexpr int kPixelCost = 64;     // The cost of one pixel.
constexpr int kLongestCoast = 10;  // Pixels.
constexpr int kEffortFromScratch = 12;

Offset coast(const Physics& physics, const Motion& motion) {
  const auto along = [&](int velocity, int carry) {
    return (carry + velocity * physics.friction_num / (physics.friction_den - physics.friction_num)) /
           physics.scale;
  };
  return {along(motion.velocity.x, motion.carry.x), along(motion.velocity.y, motion.carry.y)};
}

void step(const Race& race, Motion& motion, Offset direction) {
  if (race.flying) return step_flight(race.physics, motion, direction, race.map.source.bounds());
  step_motion(race.physics, motion, direction, [&floor = race.map.floor](WorldPos p) { return floor.at(p); });
}

}  // namespace

bool LookaheadController::suits(const Physics& physics) {
  return physics.friction_num < physics.friction_den &&
         coast(physics, {{}, {physics.max_speed, 0}, {}}).x <= kLongestCoast;
}

// The cost is the time taken, as pixels at top speed, plus the distance that is then left to the next
// station.
LookaheadController::Outcome LookaheadController::try_out(const Race& race, Motion motion, const Moves& moves,
                                                          int nearest_exit) {
  const Rect area = race.course.area();
  const int tick_cost = kPixelCost * race.physics.max_speed / race.physics.scale;
  int dawdling = 0;  // Of two lists that end alike, the one that gets on sooner leaves more room to improve.
  for (int tick = 1; tick <= kHorizon; ++tick) {
    step(race, motion, moves[tick - 1]);
    if (tick % 5 == 0)
      dawdling += std::min(race.course.left(motion.position), kMaxWorldSize) * kPixelCost / 16;
    if (!area.contains(motion.position)) continue;
    const WorldPos rest = motion.position + coast(race.physics, motion);
    if (!area.grown(-race.margin).contains(rest)) continue;
    const int onward =
        race.next ? std::min(race.next->left(rest), race.next->left(motion.position) + kLongestCoast) : 0;
    const int extra = std::clamp(onward - nearest_exit, 0, std::max(area.w, area.h) + kLongestCoast);
    return {tick * tick_cost + extra * kPixelCost + dawdling, rest, true};
  }
  const int left =
      std::min(race.course.left(motion.position), kMaxWorldSize) + std::max(area.w, area.h) + kLongestCoast;
  return {kHorizon * tick_cost + left * kPixelCost + dawdling, motion.position};
}

// One axis, or both, held one way for a stretch. Early stretches matter most, as they are about to be used.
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

Offset LookaheadController::steer(const Race& race, const Motion& motion, int tries) {
  const Rect area = race.course.area();
  int nearest_exit = 0;
  if (race.next) {
    nearest_exit = race.next->left(area.center());
    for (const Offset way : kCompass)
      nearest_exit = std::min(nearest_exit, race.next->left(area.clamp(area.center() + way * kMaxWorldSize)));
    nearest_exit -= kLongestCoast;
  }
  const auto consider = [&](const Moves& moves) {
    const Outcome outcome = try_out(race, motion, moves, nearest_exit);
    if (outcome.cost >= best_.cost) return;
    best_ = outcome;
    moves_ = moves;
  };
  std::shift_left(moves_.begin(), moves_.end(), 1);
  best_ = try_out(race, motion, moves_, nearest_exit);
  const bool is_getting_on =
      best_.arrives || race.course.left(best_.end) + kHorizon / 2 < race.course.left(motion.position);
  if (!std::exchange(started_, true) || !is_getting_on) {
    for (const Offset way : kCompass) {
      Moves straight;
      straight.fill(way);
      consider(straight);
    }
    tries *= kEffortFromScratch;
  }
  Moves sooner = moves_;
  std::shift_left(sooner.begin(), sooner.end(), 1);
  if (sooner != moves_) consider(sooner);
  for (int i = 0; i < tries; ++i) {
    if (const Moves moves = changed(); moves != moves_) consider(moves);
  }

  return moves_[0];
}

}  // namespace crewpilot
