// One 128x128 picture, as it travels and as it is read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/geometry.h"
#include "game/bitscreen/palette.h"
#include "game/message.h"

namespace crewpilot {

inline constexpr int kScreenSize = 128;
inline constexpr ScreenRect kScreen{0, 0, kScreenSize, kScreenSize};
inline constexpr std::size_t kFrameBytes = kScreenSize * kScreenSize / 2;

// How a map's picture and sprites are shown. They are fixed, since a map pack does not store them.
inline constexpr ScreenPos kViewerOnScreen{60, 66};
inline constexpr Color kBeyondMap = 12;  // Shown past the picture's edge.
inline constexpr int kSpriteSize = 12;

// The wire form: row by row, two pixels a byte, the left one in the low nibble.
using Frame = std::array<std::uint8_t, kFrameBytes>;

// Null if the message is not the size of a frame.
inline const Frame* as_frame(Message message) {
  return message.size() == kFrameBytes ? reinterpret_cast<const Frame*>(message.data()) : nullptr;
}

// The working form: one pixel a byte.
struct Picture {
  alignas(64) std::array<Color, 2 * kFrameBytes> pixels{};

  [[nodiscard]] Color at(ScreenPos p) const { return pixels[p.y * kScreenSize + p.x]; }
  [[nodiscard]] const Color* row(int y) const { return &pixels[y * kScreenSize]; }
  [[nodiscard]] Color* row(int y) { return &pixels[y * kScreenSize]; }
  // Drawing is clipped to the screen.
  void put(ScreenPos p, Color color) {
    if (kScreen.contains(p)) pixels[p.y * kScreenSize + p.x] = color;
  }
  void fill(ScreenRect area, Color color) {
    area = area.intersection(kScreen);
    if (area.empty()) return;
    for (int y = area.y; y < area.bottom(); ++y) std::fill_n(row(y) + area.x, area.w, color);
  }
  friend bool operator==(const Picture&, const Picture&) = default;
};

void unpack(const Frame& frame, Picture& picture);
void pack(const Picture& picture, Frame& frame);

}  // namespace crewpilot
