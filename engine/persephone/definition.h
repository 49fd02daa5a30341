// Persephone's Escape, as shared code sees it.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::persephone {

const GameDefinition& definition();

}  // namespace crewpilot::persephone
