// What a living player can see.
#pragma once

#include "game/bitmap.h"
#include "game/screen_mask.h"

namespace crewpilot::among_them {

class Sight {
 public:
  Sight() = default;
  explicit Sight(const Bitmap& walls);

  // The game's rule: `target` is on the viewer's screen, and no sample of the ray to it is a wall or off
  // the map. It is not symmetric.
  [[nodiscard]] bool sees(WorldPos viewer, WorldPos target) const;

  // The same answer for every pixel of the viewer's screen.
  [[nodiscard]] ScreenMask visible_from(WorldPos viewer) const;

 private:
  Bitmap open_;             // Pixels that let sight through.
  Bitmap open_transposed_;  // With x and y exchanged.
};

}  // namespace crewpilot::among_them
