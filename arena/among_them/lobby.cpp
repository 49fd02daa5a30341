#include "arena/among_them/lobby.h"

#include "arena/among_them/renderer.h"
#include "arena/among_them/simulation.h"
#include "base/files.h"

namespace crewpilot::among_them {
namespace {

std::optional<int> seat_of(const Client& client) {
  return client.place == Client::Place::kSeated ? client.slot : std::nullopt;
}

}  // namespace

GameLobby::GameLobby(const Map& map, const Config& config, LobbyEvents events)
    : map_(&map), events_(std::move(events)), assigner_(config), game_(map.source, config) {}

Result<void> GameLobby::admit(ClientId id, const JoinRequest& request) {
  Result<void> admitted = assigner_.admit(id, request);
  if (admitted) {
    inputs_[id] = {};
  } else {
    events_.on_progress("refused a player: " + admitted.error().message);
  }
  return admitted;
}

void GameLobby::remove(ClientId id) {
  if (inputs_.erase(id) == 0) return;
  const Client& client = assigner_.clients().at(id);
  events_.on_progress(printable(client.name) + " leaves");
  if (const std::optional<int> slot = seat_of(client)) game_.leave(*slot);
  assigner_.remove(id);
}

// Null for a spectator, whose packets mean nothing.
GameLobby::Input* GameLobby::input_of(ClientId id) {
  const auto found = inputs_.find(id);
  if (found == inputs_.end() || assigner_.clients().at(id).place == Client::Place::kWatching) return nullptr;
  return &found->second;
}

void GameLobby::hold(ClientId id, Buttons buttons) {
  if (Input* input = input_of(id)) input->held = buttons;
}

void GameLobby::chat(ClientId id, std::string_view text) {
  if (Input* input = input_of(id)) input->chat = text;
}

void GameLobby::restart(ClientId id) {
  if (input_of(id) == nullptr || std::exchange(restart_asked_, true)) return;
  events_.on_progress(printable(assigner_.clients().at(id).name) + " restarts the match");
}

Result<void> GameLobby::tick(const Connections& connections) {
  const State& state = game_.state();
  const Config& config = game_.config();
  if (config.max_games > 0 && state.phase == Screen::kLobby && state.timer > 0 &&
      std::ssize(state.players) < config.rules.min_players) {
    return failure(
        "a player left during the countdown, which aborts a match that has maxGames; start it again, or set "
        "maxGames to 0");
  }
  const bool restarting = std::exchange(restart_asked_, false);
  if (restarting) start_afresh();
  seat_clients(connections);
  const Screen before = state.phase;
  if (!restarting) step();
  for (const std::string& line : narrator_.news(map_->source, game_)) events_.on_progress(line);
  send_frames(connections);
  if (state.phase == Screen::kLobby && before != Screen::kLobby) assigner_.clear_seats();
  if (state.phase == Screen::kGameOver && before != Screen::kGameOver) return report_game();
  return {};
}

void GameLobby::start_afresh() {
  if (game_.state().phase != Screen::kLobby && !game_.state().outcome) {
    totals_.add(game_.scores());
    ++games_counted_;
  }
  Config config = game_.config();
  ++config.seed;
  game_ = Game(map_->source, std::move(config));
  assigner_.clear_seats();
  for (auto& [id, input] : inputs_) input = {};
}

void GameLobby::seat_clients(const Connections& connections) {
  const SeatAssigner::Seating seating = assigner_.seat(game_.state().phase == Screen::kLobby);
  for (const ClientId id : seating.seated) {
    const Client& client = assigner_.clients().at(id);
    const int slot = client.slot.value_or(0);
    game_.join(slot, client.name);
    events_.on_progress(fmt::format("{} takes slot {} as {}", printable(client.name), slot,
                                    kColorNames[game_.state().players.back().color]));
  }
  for (const SeatAssigner::TurnedAway& client : seating.turned_away) {
    events_.on_progress(fmt::format("dropped {}: {}", printable(client.name), client.reason));
    inputs_.erase(client.id);
    connections.drop(client.id);
  }
}

void GameLobby::step() {
  for (auto& [id, input] : inputs_) {
    const std::string text = std::exchange(input.chat, {});
    const std::optional<int> slot = seat_of(assigner_.clients().at(id));
    if (!slot) continue;
    game_.hold(*slot, input.held);
    if (!text.empty()) game_.chat(*slot, text);
  }
  game_.step();
}

void GameLobby::send_frames(const Connections& connections) {
  const State elsewhere{.phase =
                            Screen::kPlaying};  // A spectator's screen is the same even beside a full lobby.
  Picture picture;
  Frame frame;
  for (const auto& [id, client] : assigner_.clients()) {
    const State& state = client.place == Client::Place::kWatching ? elsewhere : game_.state();
    const std::optional<int> slot = seat_of(client);
    render(*map_, game_.config().rules, state, slot ? state.in_slot(*slot) : nullptr, picture);
    pack(picture, frame);
    connections.send(id, frame);
  }
}

Result<void> GameLobby::report_game() {
  const State& state = game_.state();
  const int max_games = game_.config().max_games;
  ++games_finished_;
  over_ = max_games > 0 && (games_finished_ >= max_games || state.players.empty());

  GameResult result = result_of(game_);
  totals_.add(game_.scores());
  if (++games_counted_ > 1) result.totals = results_json(totals_.by_slot());
  return events_.on_result(result);
}

}  // namespace crewpilot::among_them
