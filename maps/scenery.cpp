#include "maps/scenery.h"

#include <cstring>

namespace crewpilot {

using among_them::play::kViewer;

Scenery::Scenery(const MapSource& source)
    : sight_(source.walls),
      lit_(source.picture.width + kScreenSize, source.picture.height + kScreenSize,
           among_them::play::kBeyondMap),
      shadowed_(lit_) {
  source.bounds().for_each([&](WorldPos p) {
    const WorldPos padded = p + Offset{kViewer.x, kViewer.y};
    const Color color = source.picture.at(p);
    lit_.at(padded) = color;
    shadowed_.at(padded) = source.walls.at(p) ? color : among_them::kShadowOf[color];
  });
  showing_.fill(Bitmap(lit_.width, lit_.height));
  lit_.bounds().for_each([&](WorldPos p) {
    showing_[lit_.at(p)].set(p);
    showing_[shadowed_.at(p)].set(p);
  });
}

ScreenMask Scenery::draw(WorldPos viewer, bool alive, Picture& picture) const {
  ScreenMask visible;
  if (alive) {
    visible = sight_.visible_from(viewer);
  } else {
    visible.set(kScreen);
  }
  for (int y = 0; y < kScreenSize; ++y) {
    Color* out = picture.row(y);
    std::memcpy(out, &shadowed_.at(viewer + Offset{0, y}), kScreenSize);
    const Color* lit = &lit_.at(viewer + Offset{0, y});
    for (RowBits left = visible.rows[y]; left != 0;) {
      const int first = zeros_below(left);
      const int length = zeros_below(~(left >> first));
      std::memcpy(out + first, lit + first, length);
      left &= ~span_bits(first, first + length - 1);
    }
  }
  return visible;
}

}  // namespace crewpilot
