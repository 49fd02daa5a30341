// The whole command-line program, for any list of games.
#pragma once

#include "engine/context.h"

namespace crewpilot::cli {

// Returns the exit code. If `play_batch` is set, it has each batch of games, with the job that plays it.
using BatchPlayer = std::function<Result<void>(selfplay::Batch&, const engine::Job& play)>;
int run_program(const GameList& games, int argc, char** argv, const BatchPlayer& play_batch = {});

}  // namespace crewpilot::cli
