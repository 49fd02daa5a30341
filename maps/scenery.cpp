#include "maps/scenery.h"

namespace crewpilot {

Scenery::Scenery(const MapSource& source)
    : sight_(source.walls),
      looks_(source.picture.width + kScreenSize, source.picture.height + kScreenSize, kBeyondMap * 0x11) {
  source.bounds().for_each([&](WorldPos p) {
    const Color lit = source.picture.at(p);
    const Color shadowed = source.walls.at(p) ? lit : kShadowOf[lit];
    looks_.at(p + Offset{kViewerOnScreen.x, kViewerOnScreen.y}) = static_cast<Color>(shadowed << 4 | lit);
  });
  showing_.fill(Bitmap(looks_.width, looks_.height));
  looks_.bounds().for_each([&](WorldPos p) {
    showing_[looks_.at(p) & 15].set(p);
    showing_[looks_.at(p) >> 4].set(p);
  });
  std::ranges::transform(showing_, counts_.begin(), &Bitmap::count);
}

ScreenMask Scenery::draw(WorldPos viewer, bool alive, Picture& picture) const {
  ScreenMask visible = alive ? sight_.visible_from(viewer) : ScreenMask{};
  if (!alive) visible.set(kScreen);
  compose(looks(viewer), visible, picture);
  return visible;
}

Color Scenery::shown(WorldPos viewer, bool alive, ScreenPos p) const {
  const Looks both = looks(viewer);
  const bool is_lit =
      !alive || both.lit(p) == both.shadowed(p) || sight_.is_clear(viewer, viewer + (p - kViewerOnScreen));
  return is_lit ? both.lit(p) : both.shadowed(p);
}

}  // namespace crewpilot
