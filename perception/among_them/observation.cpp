#include "perception/among_them/observation.h"

#include "game/among_them/layout.h"

namespace crewpilot::among_them {

void PlayView::reserve() {
  constexpr std::size_t kRoom = kMaxPlayers;
  radar.reserve(2 * kRoom);
  players.reserve(kRoom);
  bodies.reserve(kRoom);
  icons.reserve(kRoom);
  clutter.reserve(3 * kRoom);
}

bool looked_at(const PlayView& view, const Sight& sight, WorldPos p) {
  if (!view.position || !view.exact) return false;
  const WorldPos corner = p + play::kSpriteOffset;
  const Rect box{corner.x, corner.y, kSpriteSize, kSpriteSize};
  int shown = box.intersection(play::view_from(*view.position)).area();
  for (const Rect& other : view.clutter) shown -= box.intersection(other).area();
  if (shown < box.area() / 2) return false;
  return view.alive ? sight.sees(*view.position, p) : play::view_from(*view.position).contains(p);
}

}  // namespace crewpilot::among_them
