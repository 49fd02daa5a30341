// A results line for a game of which there are only logs, such as those of a live server.
#pragma once

#include "record/track.h"

namespace crewpilot::selfplay {

// What tells the logs of one game from those of another.
struct LoggedPlay {
  std::string signature;                    // The server or the match, who had which role, and how it ended.
  std::int64_t began_ms = 0, ended_ms = 0;  // Unix time.
};
// Nothing unless the log runs from the start of play to the game's end. Here and below, a track must have
// been told its game.
std::optional<LoggedPlay> play_in(record::Track& track);

struct LoggedGame {
  std::string line;
  std::vector<int> seats;  // Of each track. The log of a live game does not know the server's slots.
};
// The tracks are of one game, and each has a play_in(). The line has what they show between them, and no
// scores.
LoggedGame logged_game(std::span<record::Track* const> tracks);

}  // namespace crewpilot::selfplay
