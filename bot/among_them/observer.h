// Watches Among Them without playing, for `perceive` and for frame dumps.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::among_them {

std::unique_ptr<Bot> make_observer(const MapList& maps);

}  // namespace crewpilot::among_them
