// Pictures as PNG files.
#pragma once

#include <span>
#include <string>

#include "game/bitscreen/palette.h"
#include "maps/image.h"

namespace crewpilot::review {

// `pixels` is row by row, and not empty.
std::string encode_png(int width, std::span<const Rgb> pixels);
// In the games' palette. A clear pixel is black.
std::string encode_png(const Image& image);

}  // namespace crewpilot::review
