// All of a game on a server at one moment, for someone who watches it. No player sees it.
#pragma once

#include "record/tick.h"

namespace crewpilot::arena {

struct Overview {
  struct Player {
    std::string name;     // As the client gave it.
    record::Actor actor;  // Its position is the player's middle.
    std::string note;     // How it is getting on, in a few words.
  };

  SharedMap map;
  std::string phase;
  int clock = 0;  // In ticks.
  std::vector<Player> players;
  std::vector<record::Actor> bodies;
  std::vector<std::string> talk;  // The latest chat, oldest first.
};

// A Lobby that is also one of these can be shown by `serve --gui`.
class Watchable {
 public:
  virtual ~Watchable() = default;
  virtual Overview overview() = 0;
};

}  // namespace crewpilot::arena
