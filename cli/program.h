// The whole command-line program, for any list of games.
#pragma once

#include "game/game_list.h"

namespace crewpilot::cli {

// Returns the exit code.
int run_program(const GameList& games, int argc, char** argv);

}  // namespace crewpilot::cli
