// How much of the world a player is shown.
#pragma once

#include "game/bitscreen/sight.h"

namespace crewpilot::among_them {

// The rectangles are in world pixels, for a player at (0, 0).
struct Viewport {
  Rect view;          // What the player's screen covers.
  Rect sprite;        // What the player's own sprite covers.
  Rect reach = view;  // Where other players are shown. Beyond `view`, the nearest pixel of that decides.

  [[nodiscard]] constexpr Rect view_from(WorldPos p) const { return moved(view, p); }
  [[nodiscard]] constexpr Rect sprite_at(WorldPos p) const { return moved(sprite, p); }
  // Whether a living player at `viewer` is shown `target`.
  [[nodiscard]] bool sees(const Sight& sight, WorldPos viewer, WorldPos target) const {
    return moved(reach, viewer).contains(target) && sight.is_clear(viewer, view_from(viewer).clamp(target));
  }

 private:
  static constexpr Rect moved(Rect r, WorldPos by) { return {r.x + by.x, r.y + by.y, r.w, r.h}; }
};

inline constexpr Viewport kViewport{
    .view = {-kViewerOnScreen.x, -kViewerOnScreen.y, kScreenSize, kScreenSize},
    .sprite = {-2, -8, kSpriteSize, kSpriteSize}};

}  // namespace crewpilot::among_them
