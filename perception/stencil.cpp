#include "perception/stencil.h"

#include <cstring>

namespace crewpilot {

Stencil::Stencil(const Sprite& sprite, bool tinted) {
  for (int y = 0; y < Sprite::kSize; ++y) {
    for (int i = 0; i < 16; ++i) {
      const Offset p{kWordStarts[i / 8] + i % 8, y};
      const Color color = sprite.at(p);
      if (color == kClear) continue;
      opaque_bits_[y] |= 1U << p.x;
      Word& word = rows_[y][i / 8];
      const std::uint64_t one = std::uint64_t{1} << 8 * (i % 8);
      word.opaque |= 255 * one;
      if (tinted && color == Sprite::kTint) {
        word.tint |= one;
        a_tinted_pixel_ = p;
      } else if (tinted && color == Sprite::kShade) {
        word.shade |= one;
      } else {
        word.fixed |= color * one;
      }
    }
  }
}

std::optional<Color> Stencil::read(const Picture& picture, ScreenPos corner) const {
  constexpr int kPlaces = kScreenSize - Sprite::kSize + 1;
  if (!ScreenRect{0, 0, kPlaces, kPlaces}.contains(corner)) return std::nullopt;
  const Color tint = a_tinted_pixel_ ? picture.at(corner + *a_tinted_pixel_) : 0;
  const Color shade = kShadowOf[tint];
  for (int y = 0; y < Sprite::kSize; ++y) {
    for (int i = 0; i < 2; ++i) {
      const Word& word = rows_[y][i];
      std::uint64_t shown = 0;
      std::memcpy(&shown, picture.row(corner.y + y) + corner.x + kWordStarts[i], sizeof shown);
      if ((shown & word.opaque) != (word.fixed | word.tint * tint | word.shade * shade)) return std::nullopt;
    }
  }
  return tint;
}

std::optional<Color> read_tint(const Picture& picture, const Sprite& sprite, ScreenPos corner) {
  const bool has_tint = std::ranges::find(sprite.pixels, Sprite::kTint) != sprite.pixels.end();
  return has_tint ? Stencil(sprite, true).read(picture, corner) : std::nullopt;
}

}  // namespace crewpilot
