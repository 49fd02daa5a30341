#include "perception/sprites.h"

#include "perception/stencil.h"

namespace crewpilot {

bool shows_sprite(const Picture& picture, const Sprite& sprite, ScreenPos corner) {
  return Stencil(sprite, false).read(picture, corner).has_value();
}

std::optional<Color> read_tint(const Picture& picture, const Sprite& sprite, ScreenPos corner) {
  const bool has_tint = std::ranges::find(sprite.pixels, Sprite::kTint) != sprite.pixels.end();
  return has_tint ? Stencil(sprite, true).read(picture, corner) : std::nullopt;
}

}  // namespace crewpilot
