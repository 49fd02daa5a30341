#include "arena/persephone/table.h"

namespace crewpilot::persephone {
namespace {

// The seats' names are the table's own, so none is grouped by its name.
Game full_lobby(Config config) {
  config.room_a_prefix.clear();
  Game game(std::move(config));
  while (game.join(fmt::format("crewpilot-{}", game.state().count() + 1))) continue;
  return game;
}

}  // namespace

std::vector<Card> cards_dealt(const Config& config) {
  Game rehearsal = full_lobby(config);
  while (rehearsal.state().phase == Phase::kLobby) rehearsal.step();
  std::vector<Card> cards;
  for (const Player& player : rehearsal.state().players) cards.push_back(player.card);
  return cards;
}

Table::Table(const Config& config, const SeatFiller& fill, const selfplay::LinkSettings& link,
             std::uint64_t bot_seed, const Art& art)
    : game_(full_lobby(config)), renderer_(art) {
  Random seeds = selfplay::seat_seeds(config.seed, bot_seed);
  for (int player = 0; player < config.players(); ++player) {
    const std::uint64_t seed = seeds.next();
    seats_.add(fill(player, seed), link, seed);
  }
}

void Table::step() {
  seats_.step(
      game_,
      [&](int player, Picture& picture) { renderer_.draw(game_.config(), game_.state(), player, picture); },
      [&](const selfplay::Turn& turn) {
        if (watcher_) watcher_(game_, turn);
      });
}

void Table::finish_game() {
  while (game_.state().outcome) step();
  while (!game_.state().outcome) step();
}

}  // namespace crewpilot::persephone
