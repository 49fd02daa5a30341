// The messages that the players of one game were sent.
#pragma once

#include "game/game_definition.h"

namespace crewpilot::bench {

struct Footage {
  struct Seat {
    Side team;
    std::vector<StoredMessage> messages;
    int ticks_dead = 0;
  };

  const GameDefinition* game = nullptr;
  std::vector<Seat> seats;
};

// Has our bots play one game, from the lobby to its end or to `most_ticks`. The first three arguments are as
// --game, --map and --config take them.
Result<Footage> film_game(const std::string& game, const std::string& map, const std::string& config,
                          int most_ticks);

}  // namespace crewpilot::bench
