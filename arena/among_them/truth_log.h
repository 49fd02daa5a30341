// Adds the true state of a game to one seat's log. The bot in that seat never sees it.
#pragma once

#include "arena/among_them/game.h"
#include "record/tick.h"

namespace crewpilot::among_them {

class TruthLog {
 public:
  // Takes the seat's entries in order, each before the game's next step.
  void describe(const Game& game, const MapSource& map, record::Entry& entry);

 private:
  void note_kills(const Game& game, const MapSource& map, record::Entry& entry);
  void note_last_votes(const Game& game, record::Entry& entry);

  int tick_ = 0;
  std::array<int, kMaxPlayers> kills_{};  // By slot.
  std::array<bool, kMaxPlayers> voted_{};
};

}  // namespace crewpilot::among_them
