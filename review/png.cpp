#include "review/png.h"

#include <png.h>

#include <stdexcept>

namespace crewpilot::review {
namespace {

static_assert(sizeof(Rgb) == 3);

std::string encode(int width, std::size_t count, png_uint_32 format, const void* pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = static_cast<png_uint_32>(count / width);
  image.format = format;
  image.colormap_entries = kColorCount;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, kPalette.data()) == 0) {
    throw std::runtime_error(image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string encode_png(int width, std::span<const Rgb> pixels) {
  return encode(width, pixels.size(), PNG_FORMAT_RGB, pixels.data());
}

std::string encode_png(const Image& image) {
  std::vector<Color> pixels = image.pixels;
  for (Color& pixel : pixels) pixel = pixel < kColorCount ? pixel : 0;
  return encode(image.width, pixels.size(), PNG_FORMAT_RGB_COLORMAP, pixels.data());
}

}  // namespace crewpilot::review
