// A full-colour picture, as the game holds its art before matching it to the palette.
#pragma once

#include <string_view>

#include "maps/image.h"

namespace crewpilot {

struct Rgba {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;  // Not premultiplied.
  friend constexpr bool operator==(Rgba, Rgba) = default;
};

class RgbaImage {
 public:
  // All transparent.
  RgbaImage(int width, int height) : bounds_{0, 0, width, height}, pixels_(std::size_t{1} * width * height) {}

  [[nodiscard]] Rect bounds() const { return bounds_; }
  [[nodiscard]] Rgba at(WorldPos p) const { return pixels_[p.y * bounds_.w + p.x]; }
  // The game stores pixels premultiplied, so a translucent one loses precision.
  void set(WorldPos p, Rgba pixel);
  // Draws `pixel` over the one that is there. `opacity` is from 0 to 255.
  void blend(WorldPos p, Rgba pixel, int opacity);

  // The nearest colours of the palette, and kClear where a pixel is almost transparent.
  [[nodiscard]] Image quantized() const;

 private:
  Rect bounds_;
  std::vector<Rgba> pixels_;
};

// Throws BadData.
RgbaImage decode_png(std::string_view bytes);

}  // namespace crewpilot
