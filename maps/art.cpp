#include "maps/art.h"

#include <cstring>

namespace crewpilot {
namespace {

void draw_eight(const Color* from, Color* to) {
  using Eight = Color __attribute__((vector_size(8)));
  Eight sprite, under;
  std::memcpy(&sprite, from, sizeof sprite);
  std::memcpy(&under, to, sizeof under);
  under = sprite == kClear ? under : sprite;
  std::memcpy(to, &under, sizeof under);
}

}  // namespace

Sprite Sprite::tinted(Color color) const {
  Sprite out = *this;
  const Color shade = kShadowOf[color];
  for (Color& pixel : out.pixels) {
    const Color plain = pixel == kShade ? shade : pixel;
    pixel = pixel == kTint ? color : plain;
  }
  return out;
}

Sprite Sprite::mirrored() const {
  Sprite out = *this;
  for (auto* row = out.pixels.begin(); row != out.pixels.end(); row += kSize) std::reverse(row, row + kSize);
  return out;
}

Sprite Sprite::shadowed() const {
  Sprite out = *this;
  for (Color& pixel : out.pixels) {
    if (pixel != kClear) pixel = kShadowOf[pixel];
  }
  return out;
}

void Sprite::draw(Picture& picture, ScreenPos corner) const {
  const ScreenRect box = ScreenRect{corner.x, corner.y, kSize, kSize}.intersection(kScreen);
  for (int y = box.y; y < box.bottom() && box.w > 0; ++y) {
    const Color* from = &pixels[(y - corner.y) * kSize + box.x - corner.x];
    Color* to = picture.row(y) + box.x;
    if (box.w == kSize) {
      for (const int x : {0, kSize - 8}) draw_eight(from + x, to + x);
      continue;
    }
    for (int x = 0; x < box.w; ++x) to[x] = from[x] == kClear ? to[x] : from[x];
  }
}

int Font::width(std::string_view text) const {
  int total = 0;
  for (const char c : text) total += advance(c);
  return std::max(0, total - 1);
}

void Font::draw(Picture& picture, ScreenPos corner, std::string_view text, Color ink) const {
  for (const char c : text) {
    for (const std::uint8_t column : glyph(c)) {
      for (int y = 0; y < kHeight; ++y) {
        if ((column >> y & 1) != 0) picture.put(corner + Offset{0, y}, ink);
      }
      ++corner.x;
    }
    ++corner.x;
  }
}

}  // namespace crewpilot
