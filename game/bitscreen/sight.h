// Lines of sight through a map's walls.
#pragma once

#include <functional>

#include "game/bitmap.h"
#include "game/bitscreen/screen_mask.h"

namespace crewpilot {

// A screen's width of pixels, from `left`.
inline RowBits row_of(const Bitmap& bitmap, WorldPos left) {
  return RowBits{bitmap.run(left + Offset{64, 0})} << 64 | bitmap.run(left);
}

// The pixels that the game samples on the way to `end`. The k-th is end * k / length(), rounded toward zero.
class Ray {
 public:
  explicit Ray(Offset end) : end_(end), length_(chebyshev(end)), step_x_(step(end.x)), step_y_(step(end.y)) {}

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] Offset at(int k) const {
    return {sign(end_.x) * static_cast<int>(step_x_ * k >> 32),
            sign(end_.y) * static_cast<int>(step_y_ * k >> 32)};
  }

 private:
  // To 32 binary places, and rounded up, so that no sample needs a division.
  [[nodiscard]] std::int64_t step(int part) const {
    return (std::int64_t{magnitude(part)} << 32) / std::max(1, length_) + 1;
  }

  Offset end_;
  int length_;
  std::int64_t step_x_, step_y_;
};

class Sight {
 public:
  Sight() = default;
  explicit Sight(const Bitmap& walls);
  // For walls that are still being learned, and may be anywhere. Only is_clear() may then be used.
  explicit Sight(std::function<bool(WorldPos)> is_open) : is_open_(std::move(is_open)) {}

  // Takes away any walls at those pixels of a screen whose top left corner is at `camera`.
  void open(WorldPos camera, const ScreenMask& pixels);
  [[nodiscard]] const Bitmap& open_pixels() const { return open_; }

  // Whether no sample of the ray from `viewer` to `target` is a wall or off the map. It is not symmetric.
  [[nodiscard]] bool is_clear(WorldPos viewer, WorldPos target) const;

  // The same answer for every pixel of a screen on which the viewer is at `eye`, near its middle.
  [[nodiscard]] ScreenMask visible_from(WorldPos viewer, ScreenPos eye = kViewerOnScreen) const;

 private:
  Bitmap open_;             // Pixels that let sight through.
  Bitmap open_transposed_;  // With x and y exchanged.
  std::function<bool(WorldPos)> is_open_;
};

}  // namespace crewpilot
