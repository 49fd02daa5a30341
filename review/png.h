// Pictures as PNG files.
#pragma once

#include <span>
#include <string>

#include "maps/image.h"
#include "review/draw/canvas.h"

namespace crewpilot::review {

// `pixels` is row by row, and not empty.
std::string encode_png(int width, std::span<const Rgb> pixels);
inline std::string encode_png(const Canvas& canvas) { return encode_png(canvas.bounds().w, canvas.pixels()); }
// In the 16-colour palette. A clear pixel is black.
std::string encode_png(const Image& image);

}  // namespace crewpilot::review
