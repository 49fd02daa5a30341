#include "perception/crewrift/wall_learner.h"

#include "base/bad_data.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {
namespace {

ScreenMask opaque_pixels(std::string_view rgba) {
  constexpr int kWord = 64;
  ScreenMask mask;
  for (int start = 0; start < kScreenSize * kScreenSize; start += kWord) {
    std::uint64_t bits = 0;
    for (int i = 0; i < kWord; ++i) bits |= static_cast<std::uint64_t>(rgba[4 * (start + i) + 3] != 0) << i;
    mask.rows[start / kScreenSize] |= RowBits{bits} << start % kScreenSize;
  }
  return mask;
}

}  // namespace

WallLearner::WallLearner(const Sight& floor_only)
    : sight_(floor_only),
      viewpoints_(sight_.open_pixels().width() / kViewpointSize + 1,
                  sight_.open_pixels().height() / kViewpointSize + 1) {}

// The shadow is clear on walls, so whatever is in it is no wall. And a pixel that is no wall, and is clear,
// can be seen: there is no wall on the way to it either.
void WallLearner::see(WorldPos viewer, const sprite_v1::Sprite& shadow) {
  if (shadow.width != kScreenSize || shadow.height != kScreenSize || shadow.data.empty()) return;
  std::string rgba;
  shadow.decode(rgba);
  viewpoints_.set(viewpoint_of(viewer));

  const WorldPos camera = kViewport.view_from(viewer).origin();
  const ScreenMask hidden = opaque_pixels(rgba);
  ScreenMask lit;
  for (int y = 0; y < kScreenSize; ++y) {
    const Bitmap& known = sight_.open_pixels();
    const RowBits open = RowBits{known.run(camera + Offset{64, y})} << 64 | known.run(camera + Offset{0, y});
    for_each_bit(hidden.rows[y] & ~open, [&](int x) { sight_.open(camera + Offset{x, y}); });
    lit.rows[y] = open & ~hidden.rows[y];
  }
  const ScreenMask expected = sight_.visible_from(viewer, kEye);
  for (int y = 1; y + 1 < kScreenSize; ++y) {
    // A stray pixel can be both floor and wall, so a lit pixel counts only among lit neighbours.
    const RowBits sure =
        lit.rows[y - 1] & lit.rows[y + 1] & lit.rows[y] & lit.rows[y] << 1 & lit.rows[y] >> 1;
    for_each_bit(sure & ~expected.rows[y], [&](int x) {
      const Offset ray = ScreenPos{x, y} - kEye;
      const int length = chebyshev(ray);
      for (int k = 1; k < length; ++k) sight_.open(viewer + Offset{ray.x * k / length, ray.y * k / length});
    });
  }
}

}  // namespace crewpilot::crewrift
