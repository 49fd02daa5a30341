#include "arena/persephone/lobby.h"

#include <charconv>

#include "arena/persephone/simulation.h"
#include "base/files.h"
#include "bot/persephone/logging/mind.h"

namespace crewpilot::persephone {

GameLobby::GameLobby(const Config& config, LobbyEvents events)
    : events_(std::move(events)), game_(config), seats_(config.tokens.size()) {}

int GameLobby::player_of(ClientId id) const {
  const auto player = static_cast<int>(std::ranges::find(seats_, id) - seats_.begin());
  return player < game_.state().count() ? player : kNobody;
}

Result<void> GameLobby::admit(ClientId id, const JoinRequest& request) {
  if (Result<void> claimed = game_.config().is_tournament() ? claim_slot(id, request) : Result<void>{};
      !claimed) {
    events_.on_progress("refused a player: " + claimed.error().message);
    return claimed;
  }
  names_[id] = request.name;
  return {};
}

Result<void> GameLobby::claim_slot(ClientId id, const JoinRequest& request) {
  const std::vector<std::string>& tokens = game_.config().tokens;
  std::size_t slot = tokens.size();
  const char* end = request.slot.data() + request.slot.size();
  if (std::from_chars(request.slot.data(), end, slot).ptr != end || slot >= tokens.size())
    return failure("A tournament needs a slot from 0 to {}, and its token.", tokens.size() - 1);
  if (request.token != tokens[slot]) return failure("Wrong token for slot {}.", slot);
  if (const Seat earlier = seats_[slot]) {
    replaced_.push_back(*earlier);
    remove(*earlier);
  }
  seats_[slot] = id;
  events_.on_progress(fmt::format("slot {} connects", slot));
  return {};
}

void GameLobby::remove(ClientId id) {
  if (const int player = player_of(id); player != kNobody) {
    events_.on_progress(printable(game_.state().players[player].name) + " leaves");
    game_.hold(player, {});
  }
  std::ranges::replace(seats_, id, Seat());
  names_.erase(id);
}

void GameLobby::hold(ClientId id, Buttons buttons) {
  if (const int player = player_of(id); player != kNobody) game_.hold(player, buttons);
}

void GameLobby::chat(ClientId id, std::string_view text) {
  if (const int player = player_of(id); player != kNobody) game_.chat(player, text);
}

void GameLobby::restart(ClientId id) {
  if (const int player = player_of(id); player != kNobody) game_.forget_buttons(player);
}

void GameLobby::seat_tournament() {
  if (game_.state().count() > 0 || std::ranges::count(seats_, Seat()) > 0) return;
  for (const Seat& seat : seats_) {
    const std::string& name = names_.at(seat.value_or(0));
    game_.join(name.empty() ? fmt::format("player-{}", game_.state().count()) : name);
  }
}

void GameLobby::seat_free_play() {
  const State& state = game_.state();
  const bool deserted = std::ranges::count(seats_, Seat()) == std::ssize(seats_);
  if (deserted && state.phase != Phase::kLobby && game_.config().max_games == 0) {
    game_.open_lobby();
    events_.on_progress("a new lobby opens");
  }
  if (state.phase != Phase::kLobby) return;
  for (int player = state.count() - 1; player >= 0; --player) {
    if (!seats_[player]) game_.leave(player);
  }
  std::erase(seats_, Seat());
  for (const auto& [id, given] : names_) {
    if (player_of(id) != kNobody) continue;
    if (!game_.join(given.empty() ? fmt::format("player-{}", id) : given)) return;
    seats_.emplace_back(id);
    events_.on_progress(fmt::format("{} sits down as {}", printable(state.players.back().name),
                                    player_label(state.count() - 1)));
  }
}

void GameLobby::narrate(Phase before) const {
  const State& state = game_.state();
  if (state.phase == before) return;
  const auto tell = [&](std::string_view text) {
    events_.on_progress(fmt::format("tick {}: {}", state.clock, text));
  };
  if (state.phase == Phase::kLobby) events_.on_progress("a new lobby opens");
  if (before == Phase::kLobby)
    events_.on_progress(
        fmt::format("the game begins: players {}, rounds {}", state.count(), game_.config().rounds.size()));
  if (state.phase == Phase::kPlaying) tell(fmt::format("round {} begins", state.round + 1));
  if (state.phase == Phase::kReveal && state.outcome)
    tell(state.outcome == Outcome::kDraw ? "the game is a draw"
                                         : fmt::format("the {} win", name_of(*state.outcome)));
}

// The two rooms lie side by side.
arena::Overview GameLobby::overview() {
  constexpr int kBetween = 6;
  const State& state = game_.state();
  const int side = state.room_size;
  const int pitch = side + kBetween;
  std::vector<Rect> blocked = {{side, 0, kBetween, side}};
  for (int room = 0; room < 2; ++room) {
    for (const Rect r : state.rooms[room].obstacles) blocked.push_back({r.x + room * pitch, r.y, r.w, r.h});
  }
  if (std::exchange(blocked_, blocked) != blocked) {
    Map map;
    map.floor = map.source.walk = Bitmap::from(pitch + side, side, [&](WorldPos p) {
      return std::ranges::none_of(blocked, [&](Rect r) { return r.contains(p); });
    });
    for (int room = 0; room < 2; ++room)
      map.source.rooms.push_back({room_name(room), {room * pitch, 0, side, side}});
    rooms_ = std::make_shared<const Map>(std::move(map));
  }
  arena::Overview all{rooms_, std::string(name_of(state.phase)), state.clock};
  for (int index = 0; index < state.count(); ++index) {
    const Player& player = state.players[index];
    const WorldPos middle = box_at(player.motion.position).center() + Offset{player.room * pitch, 0};
    const std::string role(state.phase == Phase::kLobby ? "" : name_of(player.card.role));
    const char* note = player.at_summit            ? "at the summit"
                       : player.whisper != kNobody ? "whispers"
                       : player.leader             ? "leads"
                                                   : "";
    all.players.push_back({player.name, {log_name(index), "player", middle, role}, note});
  }
  return all;
}

Result<void> GameLobby::tick(const Connections& connections) {
  const Config& config = game_.config();
  const State& state = game_.state();
  for (const ClientId id : std::exchange(replaced_, {})) connections.drop(id);
  if (config.is_tournament()) {
    seat_tournament();
  } else {
    seat_free_play();
  }
  const Phase before = state.phase;
  game_.step();
  narrate(before);

  Picture picture;
  Frame frame;
  for (int player = 0; player < state.count(); ++player) {
    const Seat& seat = seats_[player];
    if (!seat) continue;
    renderer_.draw(config, state, player, picture);
    pack(picture, frame);
    connections.send(*seat, frame);
  }
  if (state.phase != Phase::kGameOver || before == Phase::kGameOver) return {};
  over_ = config.is_tournament() || ++games_finished_ == config.max_games;
  return events_.on_result(result_of(game_));
}

}  // namespace crewpilot::persephone
