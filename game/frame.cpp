#include "game/frame.h"

namespace crewpilot {

void Picture::fill(ScreenRect area, Color color) {
  area = area.intersection(kScreen);
  if (area.empty()) return;
  for (int y = area.y; y < area.bottom(); ++y) std::fill_n(row(y) + area.x, area.w, color);
}

void unpack(const Frame& frame, Picture& picture) {
  for (std::size_t i = 0; i < kFrameBytes; ++i) {
    const std::uint8_t pair = frame[i];
    picture.pixels[2 * i] = pair & 15;
    picture.pixels[2 * i + 1] = pair >> 4;
  }
}

void pack(const Picture& picture, Frame& frame) {
  for (std::size_t i = 0; i < kFrameBytes; ++i) {
    frame[i] = static_cast<std::uint8_t>(picture.pixels[2 * i] | picture.pixels[2 * i + 1] << 4);
  }
}

}  // namespace crewpilot
