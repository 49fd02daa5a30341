// Whole rows and screens of pixels at a time. Each function picks the best vector instructions of the machine
// that it runs on, and has a portable fallback.
#pragma once

#include "game/bitscreen/frame.h"
#include "game/bitscreen/screen_mask.h"

namespace crewpilot {

// The columns at which two rows of a picture differ.
RowBits differing(const Color* a, const Color* b);
// The columns of a row that have this colour.
RowBits matching(const Color* row, Color color);

// A screen's worth of pixels that have two looks each: lit in the low nibble, and in shadow in the high one.
struct Looks {
  const std::uint8_t* first = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] const std::uint8_t* row(int y) const { return first + y * stride; }
  [[nodiscard]] Color lit(ScreenPos p) const { return row(p.y)[p.x] & 15; }
  [[nodiscard]] Color shadowed(ScreenPos p) const { return row(p.y)[p.x] >> 4; }
};

// The columns of row `y` that show neither look.
RowBits unlike_either(const Picture& picture, Looks looks, int y);
// The pixels that do not show the lit look, nor, if there are `shadows`, the other.
void find_unlike(const Picture& picture, Looks looks, bool shadows, ScreenMask& unlike);
// Draws the `lit` pixels lit, and the others in shadow.
void compose(Looks looks, const ScreenMask& lit, Picture& picture);

}  // namespace crewpilot
