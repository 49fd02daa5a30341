// Writes a sprite's Snappy block straight from runs of one colour. A general compressor would first need the
// 64 KB of each frame's shadow as pixels, and then have to find these runs again.
#pragma once

#include <string>

#include "game/sprite_v1/records.h"
#include "maps/importing/rgba_image.h"

namespace crewpilot::crewrift {

constexpr Rgba opaque(Rgb color) { return {color.r, color.g, color.b, 0xff}; }
// kClear is transparent.
constexpr Rgba rgba_of(Color color) { return color == kClear ? Rgba{} : opaque(kPalette[color]); }

class RunEncoder {
 public:
  // Begins new pixels for `sprite`, which keeps its memory and its label.
  RunEncoder(sprite_v1::Sprite& sprite, int width, int height);

  // Row by row. The sprite is whole once all its pixels have been added.
  void add(Rgba color, int count = 1) {
    if (color != color_) write_run();
    color_ = color;
    count_ += count;
    if ((left_ -= count) == 0) write_run();
  }

 private:
  void write_run();

  std::string* block_;
  Rgba color_;
  int count_ = 0;  // Pixels of that colour that are not written yet.
  int left_;
};

}  // namespace crewpilot::crewrift
