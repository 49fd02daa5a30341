#include "arena/among_them/lobby.h"

#include "base/files.h"

namespace crewpilot::among_them {
namespace {

std::optional<int> seat_of(const Client& client) {
  return client.place == Client::Place::kSeated ? client.slot : std::nullopt;
}

std::string note_on(const Player& player, const State& state, const Roster& roster) {
  if (state.phase == Screen::kLobby) return {};
  if (player.dropped_at) return "dropped";
  if (state.has_votes() && player.alive) {
    if (player.vote == kNoVote) return "has not voted";
    if (player.vote < 0 || player.vote >= std::ssize(state.players)) return "skips";
    return fmt::format("votes {}", roster.names[state.players[player.vote].color]);
  }
  if (player.role == Role::kCrew)
    return fmt::format("{} of {} tasks", std::ranges::count(player.tasks, true, &Task::done),
                       player.tasks.size());
  if (!player.alive) return {};
  if (player.kill_cooldown == 0) return "can kill";
  return fmt::format("can kill in {} s", (player.kill_cooldown + kTicksPerSecond - 1) / kTicksPerSecond);
}

}  // namespace

GameLobby::GameLobby(Parts parts, const Config& config, LobbyEvents events)
    : parts_(std::move(parts)),
      events_(std::move(events)),
      assigner_(config),
      game_(parts_.make_game(config)) {}

Result<void> GameLobby::admit(ClientId id, const JoinRequest& request) {
  Result<void> admitted = assigner_.admit(id, request);
  if (admitted) {
    inputs_[id] = {};
    feeds_[id] = parts_.make_feed();
  } else {
    events_.on_progress("refused a player: " + admitted.error().message);
  }
  return admitted;
}

void GameLobby::remove(ClientId id) {
  if (inputs_.erase(id) == 0) return;
  const Client& client = assigner_.clients().at(id);
  feeds_.erase(id);
  const std::optional<int> slot = seat_of(client);
  if (slot && game_.disconnect(*slot)) {
    events_.on_progress(fmt::format("{} drops, and has {} ticks to come back", printable(client.name),
                                    game_.config().variant.disconnect_timeout_ticks));
    return assigner_.keep_seat(id);
  }
  events_.on_progress(printable(client.name) + " leaves");
  assigner_.remove(id);
  const State& state = game_.state();
  if (slot && state.outcome && state.players.empty() && game_.config().rules.results_need_players)
    events_.on_progress("everyone left during game over; the real server would lose the roles and wins");
}

// Null for a spectator, whose packets mean nothing.
GameLobby::Input* GameLobby::input_of(ClientId id) {
  const auto found = inputs_.find(id);
  if (found == inputs_.end() || assigner_.clients().at(id).place == Client::Place::kWatching) return nullptr;
  return &found->second;
}

void GameLobby::hold(ClientId id, Buttons buttons) {
  if (Input* input = input_of(id)) input->held = buttons;
  // The game gets each mask as it comes, since it may count a press that is released before the tick.
  const auto client = assigner_.clients().find(id);
  if (client == assigner_.clients().end()) return;
  if (const std::optional<int> slot = seat_of(client->second)) game_.hold(*slot, buttons);
}

void GameLobby::chat(ClientId id, std::string_view text) {
  if (Input* input = input_of(id)) input->chat = text;
}

void GameLobby::restart(ClientId id) {
  if (input_of(id) == nullptr || std::exchange(restart_asked_, true)) return;
  events_.on_progress(printable(assigner_.clients().at(id).name) + " restarts the match");
}

void GameLobby::draw(ClientId id, std::string_view drawing) {
  Input* input = input_of(id);
  if (input == nullptr) return;
  const Result<void> added = feeds_.at(id)->add_drawing(drawing);
  if (added || std::exchange(input->drew_badly, true)) return;
  events_.on_progress(printable(assigner_.clients().at(id).name) + " sent " + added.error().message);
}

void GameLobby::ready(ClientId id) {
  if (Input* input = input_of(id)) input->is_ready = true;
}

bool GameLobby::is_ready() const {
  bool has_players = false;
  for (const auto& [id, client] : assigner_.clients()) {
    if (!seat_of(client)) continue;
    if (!inputs_.at(id).is_ready) return false;
    has_players = true;
  }
  return has_players && game_.config().variant.heeds_ready;
}

bool GameLobby::awaits_player() const {
  const State& state = game_.state();
  const Config& config = game_.config();
  if (state.phase == Screen::kLobby)
    return config.has_connect_timeout() && std::ssize(state.players) < config.players_needed();
  return !state.outcome &&
         std::ranges::any_of(state.players, [](const Player& p) { return p.dropped_at.has_value(); });
}

Result<void> GameLobby::tick(const Connections& connections) {
  const State& state = game_.state();
  const Config& config = game_.config();
  if (is_last_game_over_ && (state.timer <= 1 || state.players.empty())) {
    send_frames(connections);  // The real server repeats its last frame as it exits.
    over_ = true;
    return {};
  }
  if (config.max_games > 0 && state.phase == Screen::kLobby && state.timer > 0 &&
      std::ssize(state.players) < config.players_needed() && !config.has_connect_timeout()) {
    return failure(
        "a player left during the countdown, which aborts a match that has maxGames; start it again, or set "
        "maxGames to 0");
  }
  const bool restarting = std::exchange(restart_asked_, false);
  if (restarting) start_afresh();
  seat_clients(connections);
  const Screen before = state.phase;
  if (!restarting) step();
  for (const std::string& line : narrator_.news(parts_.map->source, game_)) events_.on_progress(line);
  send_frames(connections);
  if (state.phase == Screen::kLobby && before != Screen::kLobby) assigner_.clear_seats();
  if (state.phase == Screen::kGameOver && before != Screen::kGameOver) return report_game();
  return {};
}

arena::Overview GameLobby::overview() {
  const State& state = game_.state();
  const Roster& roster = *game_.config().variant.roster;
  const auto color = [&](Color of) { return std::string(roster.names[of]); };
  arena::Overview all{parts_.map, std::string(name_of(state.phase)), state.clock};
  for (const Player& player : state.players) {
    const std::string role(state.phase == Screen::kLobby ? "" : name_of(player.role));
    all.players.push_back(
        {player.name,
         {color(player.color), player.alive ? "player" : "ghost", player.motion.position, role},
         note_on(player, state, roster)});
  }
  for (const auto& body : state.bodies) all.bodies.push_back({color(body.color), "body", body.position});
  for (const ChatMessage& line : state.messages) all.talk.push_back(color(line.color) + ": " + line.text);
  return all;
}

void GameLobby::start_afresh() {
  if (game_.state().phase != Screen::kLobby && !game_.state().outcome) {
    totals_.add(game_.scores());
    ++games_counted_;
  }
  Config config = game_.config();
  ++config.seed;
  game_ = parts_.make_game(config);
  assigner_.clear_seats();
  for (auto& [id, input] : inputs_) input = {};
}

void GameLobby::seat_clients(const Connections& connections) {
  const SeatAssigner::Seating seating = assigner_.seat(game_.state().phase == Screen::kLobby);
  for (const ClientId id : seating.seated) {
    const Client& client = assigner_.clients().at(id);
    const int slot = client.slot.value_or(0);
    game_.join(slot, client.name);
    events_.on_progress(
        fmt::format("{} takes slot {} as {}", printable(client.name), slot,
                    game_.config().variant.roster->names[game_.state().players.back().color]));
  }
  for (const ClientId id : seating.returned) {
    const Client& client = assigner_.clients().at(id);
    game_.reconnect(client.slot.value_or(0));
    events_.on_progress(printable(client.name) + " is back");
  }
  for (const SeatAssigner::TurnedAway& client : seating.turned_away) {
    events_.on_progress(fmt::format("dropped {}: {}", printable(client.name), client.reason));
    inputs_.erase(client.id);
    feeds_.erase(client.id);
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
  game_.step_frame();
}

void GameLobby::send_frames(const Connections& connections) {
  // Without the menus, a spectator's screen is the same even beside a full lobby.
  const State elsewhere{.phase = Screen::kPlaying};
  const Config& config = game_.config();
  for (const auto& [id, client] : assigner_.clients()) {
    const bool is_apart = client.place == Client::Place::kWatching && !config.variant.spectators_see_menus;
    const State& state = is_apart ? elsewhere : game_.state();
    const std::optional<int> slot = seat_of(client);
    connections.send(id, feeds_.at(id)->next(config, state, slot ? state.in_slot(*slot) : nullptr));
    inputs_.at(id).is_ready = false;
  }
}

Result<void> GameLobby::report_game() {
  const Config& config = game_.config();
  const bool is_empty = game_.state().players.empty();
  ++games_finished_;
  is_last_game_over_ = config.max_games > 0 && (games_finished_ >= config.max_games || is_empty);
  over_ = is_last_game_over_ && (is_empty || !config.variant.shows_last_game_over);

  GameResult result = parts_.result_of(game_);
  totals_.add(game_.scores());
  if (++games_counted_ > 1 && parts_.has_totals) result.totals = parts_.results(totals_.by_slot());
  return events_.on_result(result);
}

}  // namespace crewpilot::among_them
