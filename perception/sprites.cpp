#include "perception/sprites.h"

namespace crewpilot {

bool shows_sprite(const Picture& picture, const Sprite& sprite, ScreenPos corner) {
  for (int y = 0; y < Sprite::kSize; ++y) {
    for (int x = 0; x < Sprite::kSize; ++x) {
      const Color color = sprite.at({x, y});
      if (color != kClear && picture.at(corner + Offset{x, y}) != color) return false;
    }
  }
  return true;
}

std::optional<Color> read_tint(const Picture& picture, const Sprite& sprite, ScreenPos corner) {
  const auto index =
      static_cast<int>(std::ranges::find(sprite.pixels, Sprite::kTint) - sprite.pixels.begin());
  if (index == std::ssize(sprite.pixels)) return std::nullopt;
  const Color color = picture.at(corner + Offset{index % Sprite::kSize, index / Sprite::kSize});
  return shows_sprite(picture, sprite.tinted(color), corner) ? std::optional(color) : std::nullopt;
}

}  // namespace crewpilot
