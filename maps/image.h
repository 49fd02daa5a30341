// A picture of any size, in palette indices.
#pragma once

#include <vector>

#include "base/geometry.h"
#include "game/bitscreen/palette.h"

namespace crewpilot {

struct Image {
  int width = 0, height = 0;
  std::vector<Color> pixels;  // Row by row; kClear where transparent.

  Image() = default;
  Image(int w, int h, Color color) : width(w), height(h), pixels(std::size_t{1} * w * h, color) {}

  [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
  [[nodiscard]] const Color& at(WorldPos p) const { return pixels[p.y * width + p.x]; }
  [[nodiscard]] Color& at(WorldPos p) { return pixels[p.y * width + p.x]; }
  friend bool operator==(const Image&, const Image&) = default;
};

}  // namespace crewpilot
