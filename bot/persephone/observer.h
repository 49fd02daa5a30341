// Watches Persephone's Escape without playing, for `perceive` and for frame dumps.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::persephone {

std::unique_ptr<Bot> make_observer(const MapList& maps);

}  // namespace crewpilot::persephone
