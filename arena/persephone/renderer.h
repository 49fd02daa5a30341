// Draws each player's frame as the real server does, but with a font and shapes of our choosing.
#pragma once

#include "arena/persephone/state.h"
#include "game/bitscreen/screen_mask.h"
#include "game/persephone/art.h"
#include "maps/image.h"

namespace crewpilot::persephone {

// Caches each room's floor and each viewer's fog until they change.
class Renderer {
 public:
  explicit Renderer(const Art& art = builtin_art()) : art_(art) {}

  void draw(const Config& config, const State& state, int viewer, Picture& picture);

 private:
  struct Floor {
    int room_size = 0;
    std::vector<Rect> obstacles;
    Image looks;  // Lit and fogged, as in Looks. Its top row is the highest that a camera sees.
  };
  struct Sight {
    int room = kNobody;
    WorldPos viewer;
    ScreenMask lit;
  };
  const Floor& floor_of(const State& state, int room);
  const ScreenMask& lit_for(const State& state, int viewer);

  Art art_;
  std::array<Floor, 2> floors_;
  std::vector<Sight> sights_;  // By viewer.
};

}  // namespace crewpilot::persephone
