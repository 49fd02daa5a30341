// Works out from one player's log why a game ended. The game-over screen gives only the winner.
#pragma once

#include "game/among_them/vocabulary.h"
#include "record/track.h"

namespace crewpilot::among_them {

// A sentence or two. `on_time` is the outcome when the clock runs out.
std::string explain_ending(record::Track& track, const record::Event& end, Outcome on_time);

}  // namespace crewpilot::among_them
