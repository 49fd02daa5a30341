// A game of Among Them with a bot in every seat and no network.
#pragma once

#include <functional>
#include <memory>

#include "arena/among_them/game.h"
#include "arena/among_them/renderer.h"
#include "maps/map.h"
#include "selfplay/seats.h"

namespace crewpilot::selfplay {

// A seat that needs a bot.
struct Vacancy {
  int slot = 0;
  // What the first game of Among Them will deal it. It is for choosing the bot, which must learn it from its
  // frames.
  among_them::Role role = among_them::Role::kCrew;
  std::uint64_t seed = 0;
};
using SeatFiller = std::function<std::unique_ptr<Bot>(const Vacancy&)>;

using Watcher = std::function<void(const among_them::Game&, const Turn&)>;

// `minPlayers`, or one for each configured slot if that is more.
int seats_in(const among_them::Config& config);
// By slot, for the first game at a table with this config.
std::vector<among_them::Role> roles_dealt(const MapSource& map, among_them::Config config);

class Table {
 public:
  // The config's seed fixes the deal. With `bot_seed`, it also fixes the bots and their links.
  Table(SharedMap map, const among_them::Config& config, const SeatFiller& fill,
        const LinkSettings& link = {}, std::uint64_t bot_seed = 0);

  // One tick. After a game, the same bots sit down to the next.
  void step();
  // Steps to the first game-over frame.
  void finish_game();
  // Calls `watcher` after each answer from now on. A dropped frame has none.
  void watch(Watcher watcher) { watcher_ = std::move(watcher); }

  [[nodiscard]] among_them::Game& game() { return game_; }
  [[nodiscard]] const among_them::Game& game() const { return game_; }
  [[nodiscard]] int seats() const { return seats_.size(); }
  [[nodiscard]] const Bot& bot(int slot) const { return seats_.bot(slot); }

 private:
  SharedMap map_;
  among_them::Game game_;
  Seats seats_;
  std::vector<among_them::ShadowMemo> shadows_;  // By slot.
  Watcher watcher_;
};

}  // namespace crewpilot::selfplay
