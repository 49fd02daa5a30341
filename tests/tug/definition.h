#pragma once

#include "game/game_definition.h"

namespace crewpilot::tug {

const GameDefinition& definition();

}  // namespace crewpilot::tug
