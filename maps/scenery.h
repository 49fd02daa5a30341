// The map as the play screen shows it, before any sprite is drawn.
#pragma once

#include "game/bitscreen/pixel_ops.h"
#include "game/bitscreen/sight.h"
#include "maps/map_source.h"

namespace crewpilot {

class Scenery {
 public:
  Scenery() = default;
  explicit Scenery(const MapSource& source);
  // For a map with no picture. Only sight() may then be used.
  explicit Scenery(Sight sight) : sight_(std::move(sight)) {}

  [[nodiscard]] const Sight& sight() const { return sight_; }

  // Draws the screen of a viewer who is on the map, and returns the pixels that are not hidden from them.
  // Nothing is hidden from a ghost.
  ScreenMask draw(WorldPos viewer, bool alive, Picture& picture) const;

  // The screen of a viewer who is on the map, lit and in shadow.
  [[nodiscard]] Looks looks(WorldPos viewer) const {
    return {&looks_.at(viewer), static_cast<std::size_t>(looks_.width)};
  }
  // One pixel of what draw() gives.
  [[nodiscard]] Color shown(WorldPos viewer, bool alive, ScreenPos p) const;

  // The pixels that have this colour, lit or in shadow. The localizer searches by it.
  [[nodiscard]] const Bitmap& showing(Color color) const { return showing_[color]; }
  [[nodiscard]] int count_showing(Color color) const { return counts_[color]; }

 private:
  Sight sight_;
  // Each byte holds a pixel's lit colour and its colour in shadow. This image and `showing_` have a margin,
  // so that a viewer's position is also the top left corner of their screen.
  Image looks_;
  std::array<Bitmap, kColorCount> showing_;
  std::array<int, kColorCount> counts_{};
};

}  // namespace crewpilot
