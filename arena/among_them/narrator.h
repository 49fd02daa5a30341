// Describes a game's events in a few lines a minute, for the server's output.
#pragma once

#include <string>
#include <vector>

#include "arena/among_them/game.h"

namespace crewpilot::among_them {

class Narrator {
 public:
  // Call it after every tick. Returns what has happened since the last call.
  std::vector<std::string> news(const MapSource& map, const Game& game);

 private:
  Screen phase_ = Screen::kLobby;
  Tally tally_;
  int tasks_told_ = 0;
  int clock_told_ = 0;  // When the number of tasks left was last printed.
};

}  // namespace crewpilot::among_them
