// A game with a bot in every seat and no network. The bots get frames and nothing else.
#pragma once

#include <deque>

#include "arena/among_them/game.h"
#include "bot/factory.h"
#include "maps/map.h"

namespace crewpilot::selfplay {

class Table {
 public:
  // Seats `minPlayers` bots, or one for each configured slot if that is more. With `latency` 0, the answer to
  // frame N acts in frame N + 1.
  Table(SharedMap map, const among_them::Config& config, const BotFactory& make_bot, int latency = 0);

  // One tick, and one frame for every bot. After a game, the same bots sit down to the next.
  void step();
  // Steps to the first game-over frame.
  void finish_game();

  [[nodiscard]] among_them::Game& game() { return game_; }
  [[nodiscard]] const Bot& bot(int slot) const { return *seats_[slot].bot; }

 private:
  struct Seat {
    std::unique_ptr<Bot> bot;
    std::deque<Action> on_the_way;
  };

  SharedMap map_;
  among_them::Game game_;
  std::vector<Seat> seats_;
  Picture picture_;
  Frame frame_{};
};

}  // namespace crewpilot::selfplay
