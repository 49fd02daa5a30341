#include "maps/importing/rgba_image.h"

#include <png.h>
#include <cmath>

#include "base/bad_data.h"
#include "maps/grid.h"

namespace crewpilot {
namespace {

constexpr int kLeastVisibleAlpha = 20;

Color nearest_color(Rgba pixel) {
  if (pixel.a < kLeastVisibleAlpha) return kClear;
  const auto distance = [p = pixel](Rgb c) {
    return (c.r - p.r) * (c.r - p.r) + (c.g - p.g) * (c.g - p.g) + (c.b - p.b) * (c.b - p.b);
  };
  return static_cast<Color>(std::ranges::min_element(kPalette, {}, distance) - kPalette.begin());
}

}  // namespace

void RgbaImage::set(WorldPos p, Rgba pixel) {
  if (pixel.a != 255) {
    const long undo = pixel.a == 0 ? 0 : std::lround(255.0F / static_cast<float>(pixel.a) * 255);
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      const int premultiplied = (*channel * pixel.a + 127) / 255;
      *channel = static_cast<std::uint8_t>((premultiplied * undo + 127) / 255);
    }
  }
  pixels_[p.y * bounds_.w + p.x] = pixel;
}

// Porter and Duff's "over". Every division rounds down, as in the game.
void RgbaImage::blend(WorldPos p, Rgba pixel, int opacity) {
  const Rgba under = at(p);
  const int cover = pixel.a * opacity / 255;
  const int showing = under.a * (255 - cover);
  const int alpha = cover + showing / 255;
  if (alpha == 0) return;
  const auto mix = [&](int top, int bottom) {
    return static_cast<std::uint8_t>((top * cover + bottom * showing / 255) / alpha);
  };
  set(p, {mix(pixel.r, under.r), mix(pixel.g, under.g), mix(pixel.b, under.b),
          static_cast<std::uint8_t>(alpha)});
}

Image RgbaImage::quantized() const {
  Image image(bounds_.w, bounds_.h, kClear);
  for (std::size_t i = 0; i < pixels_.size(); ++i)
    image.pixels[i] = i > 0 && pixels_[i] == pixels_[i - 1] ? image.pixels[i - 1] : nearest_color(pixels_[i]);
  return image;
}

RgbaImage decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const bool fits = png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0 &&
                    std::max(png.width, png.height) <= kMaxWorldSize;
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<Rgba> pixels(fits ? std::size_t{png.width} * png.height : 0);
  const bool read = fits && png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0;
  png_image_free(&png);
  if (!read) throw BadData("it is not a whole PNG of at most {} pixels a side", kMaxWorldSize);
  RgbaImage image(static_cast<int>(png.width), static_cast<int>(png.height));
  image.bounds().for_each([&](WorldPos p) { image.set(p, pixels[p.y * png.width + p.x]); });
  return image;
}

}  // namespace crewpilot
