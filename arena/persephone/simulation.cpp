#include "arena/persephone/simulation.h"

#include "base/json_line.h"
#include "bot/persephone/logging/mind.h"

namespace crewpilot::persephone {
namespace {

// The seats' names are made up, so no player is grouped by its name.
Game full_lobby(Config config) {
  config.room_a_prefix.clear();
  Game game(std::move(config));
  while (game.join(fmt::format("crewpilot-{}", game.state().count() + 1))) continue;
  return game;
}

}  // namespace

GameResult result_of(const Game& game) {
  const State& state = game.state();
  const Side outcome = state.outcome.value_or(Outcome::kDraw);
  nlohmann::ordered_json seats;
  for (const Player& player : state.players) {
    const bool won = outcome == player.card.team;
    seats["names"].push_back(player.name);
    seats["scores"].push_back(static_cast<int>(won));
    seats["win"].push_back(won);
    seats["roles"].push_back(name_of(player.card.role));
    seats["shades"].push_back(static_cast<int>(player.card.team == Team::kShades));
    seats["nymphs"].push_back(static_cast<int>(player.card.team == Team::kNymphs));
  }
  const Tally& tally = game.tally();
  return {
      game.seed(),
      outcome,
      state.clock,
      json_line(seats),
      {tally.whispers, tally.admissions, tally.color_swaps, tally.role_swaps, tally.usurps,
       static_cast<int>(state.qualifies(Team::kShades)), static_cast<int>(state.qualifies(Team::kNymphs))}};
}

GameSimulation::GameSimulation(const Config& config, const Art& art)
    : game_(full_lobby(config)), renderer_(art), seats_(config.players()) {
  const int room_size = room_size_for(config.players());
  truth_.bounds = {0, 0, 2 * room_size, room_size};
  truth_.players.resize(seats_.size());
}

// Cards are dealt only when the lobby ends, so another game with the same seed is taken that far.
std::vector<Side> GameSimulation::teams() const {
  Game rehearsal = full_lobby(game_.config());
  while (rehearsal.state().phase == Phase::kLobby) rehearsal.step();
  std::vector<Side> teams;
  for (const Player& player : rehearsal.state().players) teams.emplace_back(player.card.team);
  return teams;
}

void GameSimulation::step(std::span<const SeatAction> actions) {
  for (const auto& [seat, action] : actions) {
    if (!action.chat.empty()) game_.chat(seat, action.chat);
    game_.hold(seat, action.buttons);
  }
  game_.step();

  const State& state = game_.state();
  truth_.clock = state.clock;
  truth_.in_play = is_active(state.phase);
  if (state.outcome) {
    constexpr std::array kEndings = {"no_key_pair_swapped", "one_key_pair_swapped", "both_key_pairs_swapped"};
    account_.ending =
        kEndings[(state.qualifies(Team::kShades) ? 1 : 0) + (state.qualifies(Team::kNymphs) ? 1 : 0)];
  }
  for (int seat = 0; seat < state.count(); ++seat) {
    const Player& player = state.players[seat];
    const bool entered =
        std::exchange(seats_[seat].whisper, player.whisper) != player.whisper && player.whisper != kNobody;
    truth_.players[seat] = {.position = player.motion.position + Offset{player.room * truth_.bounds.h, 0},
                            .marked = entered && !player.at_summit};
  }
}

Message GameSimulation::view(int seat) {
  renderer_.draw(game_.config(), game_.state(), seat, picture_);
  pack(picture_, seats_[seat].frame);
  return seats_[seat].frame;
}

std::optional<GameResult> GameSimulation::result() const {
  return game_.state().outcome ? std::optional(result_of(game_)) : std::nullopt;
}

// A log shows one room at a time, so its truth is the players in the seat's own.
void GameSimulation::describe(int seat, record::Entry& entry) {
  const State& state = game_.state();
  for (int index = 0; state.phase != Phase::kLobby && index < state.count(); ++index) {
    const Player& other = state.players[index];
    if (other.room != state.players[seat].room || other.at_summit) continue;
    entry.tick.truth.push_back(
        {log_name(index), "player", other.motion.position, std::string(name_of(other.card.role))});
  }
  for (const Team team : {Team::kShades, Team::kNymphs}) {
    const bool was_logged =
        std::exchange(seats_[seat].logged_qualified[Side(team).index], state.qualifies(team));
    if (was_logged || !state.qualifies(team)) continue;
    const auto [first, second] = state.key_pair(team);
    const std::string text(name_of(team));
    entry.events.push_back(
        {entry.tick.number, "qualified", log_name(first), log_name(second), {}, text, true});
  }
}

}  // namespace crewpilot::persephone
