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
