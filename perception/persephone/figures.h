// Finds the sprites in a scene, and reads the marks round them.
#pragma once

#include <span>

#include "perception/persephone/scene.h"
#include "perception/persephone/shape_learner.h"

namespace crewpilot::persephone {

struct Sprite {
  Who who;
  ScreenPos corner;
};

// It learns the shapes that it has not met. A sprite of which too little shows to place it is left out.
void find_sprites(const Scene& scene, ShapeLearner& shapes, std::vector<Sprite>& sprites);

// How many pixels of the sprite show, if none that does is wrong.
std::optional<int> pixels_showing(const Scene& scene, const ShapeLearner::Entry& shape, Color color,
                                  ScreenPos corner);

// `others` may cover a mark, or look like one. The figure's position is left for the caller.
Figure marks_of(const Scene& scene, const Sprite& sprite, std::span<const Sprite> others);
// The badge under a sprite that nothing overlaps.
Badge badge_at(const Picture& picture, ScreenPos corner);

}  // namespace crewpilot::persephone
