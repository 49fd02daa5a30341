// Tells the screens apart by their frames, rules and spelling. None of it needs the font.
#pragma once

#include "game/frame.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

View view_of(const Picture& picture);
// Of a world view: only the lobby's has none.
bool has_minimap(const Picture& picture);

}  // namespace crewpilot::persephone
