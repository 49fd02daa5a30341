#include "arena/among_them/simulation.h"

namespace crewpilot::among_them {
namespace {

void seat_everyone(Game& game, std::size_t seats) {
  for (int slot = 0; std::cmp_less(slot, seats); ++slot)
    game.join(slot, fmt::format("crewpilot-{}", slot + 1));
}

}  // namespace

GameSimulation::GameSimulation(Parts parts, const Config& config)
    : parts_(std::move(parts)),
      game_(parts_.make_game(config)),
      seats_(std::max<std::size_t>(config.rules.min_players, config.slots.size())),
      truth_{.bounds = parts_.map->source.bounds(), .players = std::vector<Truth::Player>(seats_.size())} {
  for (SeatState& seat : seats_) seat.feed = parts_.make_feed();
}

// Roles are dealt only when the lobby ends, so another game with the same seed is taken that far.
std::vector<Side> GameSimulation::teams() const {
  Config config = game_.config();
  config.rules.start_wait_ticks = 0;
  Game rehearsal = parts_.make_game(config);
  seat_everyone(rehearsal, seats_.size());
  rehearsal.step();
  std::vector<Side> teams;
  for (const Score& score : rehearsal.scores()) teams.emplace_back(score.role);
  return teams;
}

void GameSimulation::step(std::span<const SeatAction> actions) {
  const State& state = game_.state();
  if (state.phase == Screen::kLobby && state.players.empty()) seat_everyone(game_, seats_.size());
  for (const auto& [seat, action] : actions) {
    if (!action.chat.empty()) game_.chat(seat, action.chat);
    if (!action.drawing.empty()) static_cast<void>(seats_[seat].feed->add_drawing(action.drawing));
    game_.hold(seat, action.buttons);
  }
  const int kills = game_.tally().kills;
  game_.step_frame();
  chronicler_.note(game_);

  truth_.clock = state.clock;
  truth_.in_play = state.phase == Screen::kPlaying;
  for (const Player& player : state.players) {
    Truth::Player& known = truth_.players[player.slot];
    known = {player.motion.position, player.alive,
             game_.tally().kills > kills && known.alive && !player.alive};
  }
}

Message GameSimulation::view(int seat) {
  const State& state = game_.state();
  return seats_[seat].feed->next(game_.config(), state, state.in_slot(seat));
}

Message GameSimulation::brief_view(int seat) {
  const State& state = game_.state();
  return seats_[seat].feed->next_in_brief(game_.config(), state, state.in_slot(seat));
}

std::optional<GameResult> GameSimulation::result() const {
  return game_.state().outcome ? std::optional(parts_.result_of(game_)) : std::nullopt;
}

}  // namespace crewpilot::among_them
