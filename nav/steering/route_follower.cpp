#include "nav/steering/route_follower.h"

namespace crewpilot {
namespace {

// Pixel `step` of the line that trace_line() draws.
WorldPos point_on(WorldPos a, WorldPos b, int step) {
  const int steps = chebyshev(b - a);
  if (steps == 0) return a;
  const auto part = [&](int delta) {
    const int scaled = 2 * delta * step + steps;
    return scaled / (2 * steps) - (scaled % (2 * steps) < 0 ? 1 : 0);
  };
  return a + Offset{part(b.x - a.x), part(b.y - a.y)};
}

// The step of that line which is nearest to `p`.
int project(WorldPos a, WorldPos b, WorldPos p) {
  const Offset d = b - a;
  if (d == Offset{}) return 0;
  const std::int64_t dot = std::int64_t{d.x} * (p.x - a.x) + std::int64_t{d.y} * (p.y - a.y);
  return static_cast<int>(std::clamp<std::int64_t>(dot * chebyshev(d) / length_squared(d), 0, chebyshev(d)));
}

}  // namespace

int steer_axis(const Physics& physics, int gap, int velocity, int carry) {
  const auto travel = [&](int direction) {
    const int next = next_velocity(physics, velocity, direction);
    return carry + next + stopping_distance(physics, next);
  };
  if (travel(0) / physics.scale == gap) return 0;
  // A pixel is entered when the carry fills, so its middle is half a pixel further on.
  const int target = gap * physics.scale + sign(gap) * physics.scale / 2;
  const int toward = gap != 0 ? sign(gap) : 1;
  return std::ranges::min(std::array{0, toward, -toward}, {},
                          [&](int way) { return magnitude(target - travel(way)); });
}

Offset steer_toward(const Physics& physics, const Motion& motion, WorldPos target) {
  const Offset gap = target - motion.position;
  return {steer_axis(physics, gap.x, motion.velocity.x, motion.carry.x),
          steer_axis(physics, gap.y, motion.velocity.y, motion.carry.y)};
}

std::size_t RouteFollower::last_walked() const {
  std::size_t last = leg_;
  while (last + 1 < route_.corners.size() && !route_.corners[last + 1].jump) ++last;
  return last;
}

WorldPos RouteFollower::point_ahead(int distance) const {
  distance += along_;
  const std::size_t last = last_walked();
  for (std::size_t leg = leg_; leg < last; ++leg) {
    const WorldPos a = route_.corners[leg].at;
    const WorldPos b = route_.corners[leg + 1].at;
    if (distance <= chebyshev(b - a)) return point_on(a, b, distance);
    distance -= chebyshev(b - a);
  }
  return route_.corners[last].at;
}

std::optional<WorldPos> RouteFollower::aim(const Terrain& terrain, WorldPos from, int reach,
                                           const NavSettings& settings) {
  from = terrain.snap(from, kCellSize).value_or(from);
  // Legs behind us, or far ahead, may pass close by on the other side of a wall.
  const std::size_t last = last_walked();
  std::int64_t nearest = INT64_MAX;
  int skipped = -along_;
  for (std::size_t leg = leg_; leg < last && skipped <= reach + settings.off_route; ++leg) {
    const WorldPos a = route_.corners[leg].at;
    const WorldPos b = route_.corners[leg + 1].at;
    const int step = project(a, b, from);
    const WorldPos p = point_on(a, b, step);
    if (length_squared(p - from) <= nearest && (leg == leg_ || terrain.line_clear(from, p))) {
      std::tie(nearest, leg_, along_) = std::tuple{length_squared(p - from), leg, step};
    }
    skipped += chebyshev(b - a);
  }
  if (!in_range(from, point_ahead(0), settings.off_route)) return std::nullopt;
  for (int distance = reach; distance >= 0; distance -= distance > 6 ? 2 : 1) {
    const WorldPos p = point_ahead(distance);
    if (terrain.line_clear(from, p)) return p;
  }
  return std::nullopt;
}

bool RouteFollower::is_clear(const Terrain& terrain) const {
  for (std::size_t i = leg_ + 1; i < route_.corners.size(); ++i) {
    const Route::Corner& corner = route_.corners[i];
    if (!corner.jump && !terrain.line_clear(route_.corners[i - 1].at, corner.at)) return false;
  }
  return true;
}

int RouteFollower::penalty(const Terrain& terrain) const {
  int total = 0;
  for (std::size_t i = leg_ + 1; i < route_.corners.size(); ++i)
    total += route_.corners[i].jump ? 0 : terrain.penalty(route_.corners[i - 1].at, route_.corners[i].at);
  return total;
}

}  // namespace crewpilot
