// The map as the play screen shows it, before any sprite is drawn.
#pragma once

#include "game/among_them/sight.h"
#include "game/bitscreen/pixel_ops.h"
#include "maps/map_source.h"

namespace crewpilot {

class Scenery {
 public:
  Scenery() = default;
  explicit Scenery(const MapSource& source);
  // With no picture, only sight() may be used.
  explicit Scenery(among_them::Sight sight) : sight_(std::move(sight)) {}

  [[nodiscard]] const among_them::Sight& sight() const { return sight_; }

  // Draws the screen of a viewer who is on the map, and returns the pixels that are not hidden from them.
  // Nothing is hidden from a ghost.
  ScreenMask draw(WorldPos viewer, bool alive, Picture& picture) const;

  // The screen of a viewer who is on the map, lit and in shadow.
  [[nodiscard]] Looks looks(WorldPos viewer) const {
    return {&looks_.at(viewer), static_cast<std::size_t>(looks_.width)};
  }
  // One pixel of what draw() gives.
  [[nodiscard]] Color shown(WorldPos viewer, bool alive, ScreenPos p) const;

  // The pixels that have this colour in either look: an index for finding the viewer.
  [[nodiscard]] const Bitmap& showing(Color color) const { return showing_[color]; }
  [[nodiscard]] int count_showing(Color color) const { return counts_[color]; }

 private:
  among_them::Sight sight_;
  // Two colours a byte. Pixel (x, y), here and in the index, is the top left of the screen of a viewer at (x,
  // y).
  Image looks_;
  std::array<Bitmap, kColorCount> showing_;
  std::array<int, kColorCount> counts_{};
};

}  // namespace crewpilot
