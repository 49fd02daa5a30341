#include "arena/selfplay/table.h"

namespace crewpilot::selfplay {
namespace {

using among_them::Role;
using among_them::Screen;

void seat_everyone(among_them::Game& game) {
  for (int slot = 0; slot < seats_in(game.config()); ++slot)
    game.join(slot, fmt::format("crewpilot-{}", slot + 1));
}

}  // namespace

int seats_in(const among_them::Config& config) {
  return std::max(config.rules.min_players, static_cast<int>(config.slots.size()));
}

std::vector<Role> roles_dealt(const MapSource& map, among_them::Config config) {
  config.rules.start_wait_ticks = 0;
  among_them::Game rehearsal(map, std::move(config));
  seat_everyone(rehearsal);
  rehearsal.step();
  std::vector<Role> roles;
  for (const among_them::Score& score : rehearsal.scores()) roles.push_back(score.role);
  return roles;
}

Table::Table(SharedMap map, const among_them::Config& config, const SeatFiller& fill,
             const LinkSettings& link, std::uint64_t bot_seed)
    : map_(std::move(map)), game_(map_->source, config) {
  Random seeds = seat_seeds(config.seed, bot_seed);
  for (const Role role : roles_dealt(map_->source, config)) {
    const std::uint64_t seed = seeds.next();
    seats_.add(fill({seats(), role, seed}), link, seed);
  }
  shadows_.resize(seats());
}

void Table::step() {
  const among_them::State& state = game_.state();
  if (state.phase == Screen::kLobby && state.players.empty()) seat_everyone(game_);
  const auto draw = [&](int slot, Picture& picture) {
    render(*map_, game_.config().rules, state, state.in_slot(slot), picture, &shadows_[slot]);
  };
  seats_.step(game_, draw, [&](const Turn& turn) {
    if (watcher_) watcher_(game_, turn);
  });
}

void Table::finish_game() {
  while (game_.state().outcome) step();
  while (!game_.state().outcome) step();
}

}  // namespace crewpilot::selfplay
