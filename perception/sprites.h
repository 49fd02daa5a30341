// Recognises a whole sprite in a known place.
#pragma once

#include <optional>

#include "maps/art.h"

namespace crewpilot {

// The sprite must lie wholly on the screen.
bool shows_sprite(const Picture& picture, const Sprite& sprite, ScreenPos corner);

// The player colour in which a tinted sprite stands there, if it does.
std::optional<Color> read_tint(const Picture& picture, const Sprite& sprite, ScreenPos corner);

}  // namespace crewpilot
