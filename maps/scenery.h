// The map as the play screen shows it, before any sprite is drawn.
#pragma once

#include "game/among_them/sight.h"
#include "maps/map_source.h"

namespace crewpilot {

class Scenery {
 public:
  Scenery() = default;
  explicit Scenery(const MapSource& source);

  [[nodiscard]] const among_them::Sight& sight() const { return sight_; }

  // Draws the screen of a viewer who is on the map, and returns the pixels that are not hidden from them.
  // Nothing is hidden from a ghost.
  ScreenMask draw(WorldPos viewer, bool alive, Picture& picture) const;

  // The two looks of every pixel that a viewer on the map can have on screen. Pixel (x, y) of these is
  // the top left of the screen of a viewer at (x, y).
  [[nodiscard]] const Image& lit() const { return lit_; }
  [[nodiscard]] const Image& shadowed() const { return shadowed_; }

  // The pixels that have this colour in either look: an index for finding the viewer.
  [[nodiscard]] const Bitmap& showing(Color color) const { return showing_[color]; }

 private:
  among_them::Sight sight_;
  Image lit_, shadowed_;
  std::array<Bitmap, kColorCount> showing_;
};

}  // namespace crewpilot
