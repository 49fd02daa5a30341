// Crewrift, as shared code sees it.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::crewrift {

const GameDefinition& definition();

}  // namespace crewpilot::crewrift
