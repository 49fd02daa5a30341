// Adds the arena's true state to a seat's log. The bot in that seat never sees it.
#pragma once

#include <memory>

#include "arena/among_them/game.h"
#include "record/tick.h"

namespace crewpilot::selfplay {

// Each entry must come before the game's next step. The game and its map must outlive the last.
std::unique_ptr<record::Sink> with_truth(std::unique_ptr<record::Sink> sink, const among_them::Game& game,
                                         const MapSource& map);

}  // namespace crewpilot::selfplay
