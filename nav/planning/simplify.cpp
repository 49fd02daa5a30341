#include "nav/planning/simplify.h"

namespace crewpilot {
namespace {

// The square of the distance from `p` to the segment, times the square of the segment's length.
std::int64_t scaled_distance(WorldPos p, WorldPos a, WorldPos b) {
  const Offset along = b - a;
  const Offset out = p - a;
  const std::int64_t scale = std::max<std::int64_t>(1, length_squared(along));
  const std::int64_t dot = std::int64_t{along.x} * out.x + std::int64_t{along.y} * out.y;
  if (dot <= 0) return length_squared(out) * scale;
  if (dot >= scale) return length_squared(p - b) * scale;
  const std::int64_t cross = std::int64_t{along.x} * out.y - std::int64_t{along.y} * out.x;
  return cross * cross;
}

// Appends the corners after the span's first point.
void keep_corners(std::span<const WorldPos> span, const Terrain& terrain, const NavSettings& settings,
                  std::vector<WorldPos>& corners) {
  const WorldPos a = span.front();
  const WorldPos b = span.back();
  std::size_t split = 0;
  if (span.size() > 2) {
    const auto off = [&](WorldPos p) { return scaled_distance(p, a, b); };
    const auto worst = std::ranges::max_element(span.subspan(1, span.size() - 2), {}, off);
    const std::int64_t tolerance = settings.simplify_tolerance;
    if (off(*worst) > tolerance * tolerance * std::max<std::int64_t>(1, length_squared(b - a))) {
      split = &*worst - span.data();
    } else if (!in_range(a, b, settings.longest_segment) || !terrain.line_clear(a, b)) {
      split = span.size() / 2;
    }
  }
  if (split == 0) return corners.push_back(b);
  keep_corners(span.first(split + 1), terrain, settings, corners);
  keep_corners(span.subspan(split), terrain, settings, corners);
}

}  // namespace

std::vector<WorldPos> simplify(std::span<const WorldPos> path, const Terrain& terrain,
                               const NavSettings& settings) {
  if (path.size() < 2) return {path.begin(), path.end()};
  std::vector<WorldPos> corners{path.front()};
  keep_corners(path, terrain, settings, corners);
  return corners;
}

}  // namespace crewpilot
