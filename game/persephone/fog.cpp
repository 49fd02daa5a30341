#include "game/persephone/fog.h"

#include "game/persephone/rules.h"

namespace crewpilot::persephone {
namespace {

constexpr int kFar = 1 << 14;

// Distances from the viewer's centre along one axis, both ends included.
struct Span {
  int first = 0, last = 0;
  [[nodiscard]] bool empty() const { return first > last; }
};

// The part of low..high that lies in the direction `side`, 1 or -1. Both sides include the centre's own line.
Span toward(int side, int low, int high) {
  return side > 0 ? Span{std::max(low, 0), high} : Span{std::max(-high, 0), -low};
}

int divided_up(int a, int b) { return (a + b - 1) / b; }

// A ray takes steps of at most one pixel, so it meets a box if it has not passed it sideways at the first
// step that could be inside, and has reached it by the last. Solved for dx, that gives a span of the row
// `dy` among the rays whose longer side is dx...
Span shadow_of_shallow_rays(Span x, Span y, int dy) {
  const int first_step = std::max(1, x.first);
  if (first_step > x.last) return {1, 0};
  Span shadow{std::max({dy, first_step + 1, dy * first_step / (y.last + 1) + 1}), kFar};
  if (y.first == 0) return shadow;
  if (dy <= y.first) return {1, 0};
  return {std::max(shadow.first, divided_up(dy, dy - y.first)), dy * x.last / y.first};
}

// ...and one among those whose longer side is dy.
Span shadow_of_steep_rays(Span x, Span y, int dy) {
  const int first_step = std::max(1, y.first);
  const int last_step = std::min(dy - 1, y.last);
  if (first_step > last_step) return {1, 0};
  return {divided_up(x.first * dy, last_step), std::min(dy, ((x.last + 1) * dy - 1) / first_step)};
}

RowBits columns_of(Span shadow, int side, int center) {
  const int left = std::max(0, side > 0 ? center + shadow.first : center - shadow.last);
  const int right = std::min(kScreenSize - 1, side > 0 ? center + shadow.last : center - shadow.first);
  return left <= right ? span_bits(left, right) : 0;
}

// Marks, in the even rows, the shadow of one obstacle in one quadrant.
void cast(ScreenMask& fog, ScreenPos center, Offset quadrant, Span x, Span y) {
  const Span rows = toward(quadrant.y, -center.y, kScreenSize - 1 - center.y);
  const int first = std::max(rows.first, y.first);
  for (int dy = first + ((center.y + first) & 1); dy <= rows.last; dy += 2) {
    fog.rows[center.y + quadrant.y * dy] |=
        columns_of(shadow_of_shallow_rays(x, y, dy), quadrant.x, center.x) |
        columns_of(shadow_of_steep_rays(x, y, dy), quadrant.x, center.x);
  }
}

}  // namespace

ScreenMask fog_of(std::span<const Rect> obstacles, WorldPos viewer, WorldPos camera) {
  const WorldPos center = center_of(viewer);
  ScreenMask fog;
  for (const Rect obstacle : obstacles) {
    const Offset corner = obstacle.origin() - center;
    for (const Offset quadrant : {Offset{1, 1}, Offset{-1, 1}, Offset{1, -1}, Offset{-1, -1}}) {
      const Span x = toward(quadrant.x, corner.x, corner.x + obstacle.w - 1);
      const Span y = toward(quadrant.y, corner.y, corner.y + obstacle.h - 1);
      if (!x.empty() && !y.empty()) cast(fog, to_screen(center, camera), quadrant, x, y);
    }
  }
  constexpr RowBits kEvenColumns = ~RowBits{0} / 3;
  for (int y = 0; y < kScreenSize; y += 2) {
    const RowBits corners = fog.rows[y] & kEvenColumns;
    fog.rows[y] = fog.rows[y + 1] = corners | corners << 1;
  }
  return fog;
}

}  // namespace crewpilot::persephone
