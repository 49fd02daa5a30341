// What a living player can see.
#pragma once

#include <functional>

#include "game/bitmap.h"
#include "game/bitscreen/screen_mask.h"

namespace crewpilot::among_them {

class Sight {
 public:
  Sight() = default;
  explicit Sight(const Bitmap& walls);
  // For walls that are still being learned, and may be anywhere. It serves sees() alone.
  explicit Sight(std::function<bool(WorldPos)> is_open) : is_open_(std::move(is_open)) {}

  // The game's rule: `target` is on the viewer's screen, and no sample of the ray to it is a wall or off
  // the map. It is not symmetric.
  [[nodiscard]] bool sees(WorldPos viewer, WorldPos target) const;

  // The same answer for every pixel of the viewer's screen.
  [[nodiscard]] ScreenMask visible_from(WorldPos viewer) const;

 private:
  Bitmap open_;             // Pixels that let sight through.
  Bitmap open_transposed_;  // With x and y exchanged.
  std::function<bool(WorldPos)> is_open_;
};

}  // namespace crewpilot::among_them
