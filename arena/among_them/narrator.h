// A few lines a minute about a game, for whoever is watching a server.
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
  int clock_told_ = 0;  // When the tasks left were last told.
};

}  // namespace crewpilot::among_them
