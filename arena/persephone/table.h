// A game of Persephone's Escape with a bot in every seat and no network.
#pragma once

#include <functional>

#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "selfplay/seats.h"

namespace crewpilot::persephone {

// Makes the bot for a player's index. It must learn its role from its frames.
using SeatFiller = std::function<std::unique_ptr<Bot>(int player, std::uint64_t seed)>;
using Watcher = std::function<void(const Game&, const selfplay::Turn&)>;

// By player, for the first game at a table with this config.
std::vector<Card> cards_dealt(const Config& config);

class Table {
 public:
  // The config's seed fixes the deal. With `bot_seed`, it also fixes the bots and their links.
  Table(const Config& config, const SeatFiller& fill, const selfplay::LinkSettings& link = {},
        std::uint64_t bot_seed = 0, const Art& art = builtin_art());

  // One tick. After a game, the same bots play the next.
  void step();
  // Steps to the first frame that shows an outcome.
  void finish_game();
  // Calls `watcher` after each answer from now on. A dropped frame has none.
  void watch(Watcher watcher) { watcher_ = std::move(watcher); }

  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] int seats() const { return seats_.size(); }
  [[nodiscard]] const Bot& bot(int player) const { return seats_.bot(player); }

 private:
  Game game_;
  Renderer renderer_;
  selfplay::Seats seats_;
  Watcher watcher_;
};

}  // namespace crewpilot::persephone
