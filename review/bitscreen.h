// Draws the messages of games whose server sends whole 16-colour frames.
#pragma once

#include "game/bitscreen/frame.h"

namespace crewpilot::review {

// A `Presentation::draw` for a screen of kScreenSize a side.
inline void draw_bitscreen(Message message, std::span<Rgb> pixels) {
  const Frame* frame = as_frame(message);
  if (frame == nullptr) return;
  Picture picture;
  unpack(*frame, picture);
  std::ranges::transform(picture.pixels, pixels.begin(), [](Color color) { return kPalette[color]; });
}

}  // namespace crewpilot::review
