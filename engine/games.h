// The list of games. It is the only shared code that names one.
#pragma once

#include "game/game_list.h"

namespace crewpilot::engine {

GameList built_in_games();

}  // namespace crewpilot::engine
