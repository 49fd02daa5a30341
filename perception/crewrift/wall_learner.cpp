#include "perception/crewrift/wall_learner.h"

#include "base/bad_data.h"
#include "game/bitscreen/pixel_ops.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {
namespace {

ScreenMask opaque_pixels(std::string_view rgba) {
  ScreenMask mask;
  std::array<Color, kScreenSize> alpha{};
  for (int y = 0; y < kScreenSize; ++y) {
    for (int x = 0; x < kScreenSize; ++x) alpha[x] = rgba[4 * (y * kScreenSize + x) + 3];
    mask.rows[y] = ~matching(alpha.data(), 0);
  }
  return mask;
}

// The members that have a member on all four sides.
ScreenMask inside_of(const ScreenMask& mask) {
  ScreenMask inside;
  for (int y = 1; y + 1 < kScreenSize; ++y)
    inside.rows[y] =
        mask.rows[y - 1] & mask.rows[y + 1] & mask.rows[y] & mask.rows[y] << 1 & mask.rows[y] >> 1;
  return inside;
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
  sight_.open(camera, hidden);
  const ScreenMask expected = sight_.visible_from(viewer, kEye);
  ScreenMask lit;
  for (int y = 0; y < kScreenSize; ++y)
    lit.rows[y] = row_of(sight_.open_pixels(), camera + Offset{0, y}) & ~hidden.rows[y];
  // A stray pixel can be both floor and wall, so a lit pixel counts only among lit neighbours.
  ScreenMask news = inside_of(lit);
  for (int y = 0; y < kScreenSize; ++y) news.rows[y] &= ~expected.rows[y];
  // The rays to the rim of what is newly seen cross all that those to its inside do.
  const ScreenMask inside = inside_of(news);
  Picture crossed;
  for (int y = 0; y < kScreenSize; ++y) {
    for_each_bit(news.rows[y] & ~inside.rows[y], [&](int x) {
      const Ray ray(ScreenPos{x, y} - kEye);
      for (int k = 1; k < ray.length(); ++k) crossed.put(kEye + ray.at(k), 1);
    });
  }
  for (int y = 0; y < kScreenSize; ++y) news.rows[y] = matching(crossed.row(y), 1);
  sight_.open(camera, news);
}

}  // namespace crewpilot::crewrift
