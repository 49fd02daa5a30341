#include "arena/persephone/game.h"

#include <cmath>
#include <numeric>

#include "game/bitscreen/frame.h"
#include "game/persephone/layout.h"

namespace crewpilot::persephone {
namespace {

// The players in a random order, but with those whose names start with `prefix` first.
std::vector<int> shuffled_players(const State& state, Random& random, std::string_view prefix) {
  std::vector<int> order(state.players.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  std::ranges::stable_partition(order, [&](int i) { return state.players[i].name.starts_with(prefix); });
  return order;
}

}  // namespace

Game::Game(Config config) : config_(std::move(config)), seed_(config_.seed), random_(~seed_) {}

bool Game::join(std::string name) {
  if (state_.phase != Phase::kLobby || state_.count() == config_.players()) return false;
  state_.players.push_back({.name = std::move(name), .room = state_.count() % 2, .motion = {random_spot()}});
  return true;
}

void Game::leave(int player) {
  if (state_.phase != Phase::kLobby) return;
  state_.players.erase(state_.players.begin() + player);
  for (Room& room : state_.rooms) room.messages.clear();
  state_.timer = 0;
}

void Game::hold(int player, Buttons buttons) { state_.players[player].held = buttons; }

void Game::forget_buttons(int player) {
  state_.players[player].held = state_.players[player].held_before = {};
}

void Game::chat(int player, std::string_view text) {
  Player& p = state_.players[player];
  std::string kept;
  std::ranges::copy_if(text, std::back_inserter(kept), [](char c) { return c >= ' ' && c <= '~'; });
  const bool whispering = p.whisper != kNobody;
  int& cooldown_ends = whispering ? p.whisper_cooldown_ends : p.shout_cooldown_ends;
  if (kept.empty() || state_.tick < cooldown_ends) return;
  cooldown_ends = state_.tick + (whispering ? config_.cooldowns.whisper : config_.cooldowns.shout);

  std::vector<ChatMessage>& messages =
      whispering ? whisper_of(player).messages : state_.rooms[p.room].messages;
  const std::size_t length = config_.chat_line_length;
  for (std::size_t at = 0; at < std::min(kept.size(), kChatLines * length); at += length)
    messages.push_back({player, kept.substr(at, length), {}, state_.tick});
}

void Game::step() {
  ++state_.tick;
  if (state_.phase >= Phase::kPlaying && !is_over(state_.phase)) ++state_.clock;
  if (state_.phase == Phase::kLobby) {
    step_lobby();
  } else {
    if (is_intro(state_.phase)) step_intro();
    for (int player = 0; is_active(state_.phase) && player < state_.count(); ++player) take_turn(player);
    --state_.timer;
    if (is_phase_over()) next_phase();
  }
  for (Player& player : state_.players) player.held_before = player.held;
}

void Game::open_lobby() {
  if (state_.phase != Phase::kLobby) ++seed_;
  State fresh{.room_size = state_.room_size};
  for (const int room : {0, 1}) fresh.rooms[room].obstacles = std::move(state_.rooms[room].obstacles);
  for (Player& player : std::exchange(state_, std::move(fresh)).players) join(std::move(player.name));
  tally_ = {};
}

WorldPos Game::random_spot() {
  const int x = random_.between(kSpawnFirst, state_.room_size - kSpawnMargin);
  return {x, random_.between(kSpawnFirst, state_.room_size - kSpawnMargin)};
}

void Game::enter(Phase phase, int ticks) {
  state_.phase = phase;
  state_.timer = ticks;
}

void Game::step_lobby() {
  for (int player = 0; player < state_.count(); ++player) walk(player);
  if (state_.count() < config_.players()) return;
  if (state_.timer == 0) state_.timer = config_.timers().lobby;
  if (--state_.timer == 0) deal();
}

void Game::deal() {
  random_ = Random(seed_);  // So that nothing done in the lobby changes the deal.
  state_.room_size = room_size_for(state_.count());
  for (Room& room : state_.rooms) {
    room = {};
    room.obstacles.resize(config_.obstacles.value_or(obstacles_for(state_.count())));
    const auto draw = [&] {
      return random_.between(kObstacleMargin, state_.room_size - kObstacleMargin - 1);
    };
    for (Rect& obstacle : room.obstacles) obstacle = {draw(), draw(), kObstacleSize, kObstacleSize};
  }

  std::vector<Card> deck = config_.deck;
  std::ranges::stable_partition(deck, [](Card card) { return card.team == Team::kShades; });
  const std::vector<int> dealt = shuffled_players(state_, random_, "llm_");
  const std::vector<int> housed = shuffled_players(state_, random_, config_.room_a_prefix);
  for (int k = 0; k < state_.count(); ++k) {
    state_.players[dealt[k]].card = deck[k];
    state_.players[housed[k]].room = 2 * k < state_.count() ? 0 : 1;
    state_.players[k].motion.position = random_spot();
  }
  enter(Phase::kRosterReveal, config_.timers().intro);
}

void Game::step_intro() {
  const int page = state_.intro_page;
  bool forward = false;
  bool back = false;
  for (Player& player : state_.players) {
    const Buttons pressed = player.held.fresh_since(player.held_before);
    forward |= pressed.any_of(kA | kRight);
    back |= pressed.any_of(kB | kLeft);
    player.confirmed |= page == intro::kPages - 1 && pressed.any_of(kA | kRight);
  }
  for (Player& player : state_.players) player.confirmed &= !back;
  state_.intro_page = std::clamp(back ? page - 1 : page + static_cast<int>(forward), 0, intro::kPages - 1);
  state_.phase = state_.intro_page == 0 ? Phase::kRosterReveal : Phase::kRoleReveal;
}

bool Game::is_phase_over() const {
  if (state_.timer <= 0) return true;
  if (is_intro(state_.phase)) return std::ranges::all_of(state_.players, &Player::confirmed);
  return state_.phase == Phase::kSelect && std::ranges::all_of(state_.rooms, &Room::committed);
}

void Game::next_phase() {
  switch (state_.phase) {
    case Phase::kPlaying:
      return start_selection();
    case Phase::kSelect:
      return start_summit();
    case Phase::kSummit:
      return start_exchange();
    case Phase::kExchange:
      change_rooms();
      if (state_.round + 1 == std::ssize(config_.rounds)) return finish();
      ++state_.round;
      return start_round();
    case Phase::kReveal:
      return enter(Phase::kGameOver, config_.timers().game_over);
    case Phase::kGameOver:
      return open_lobby();
    default:
      return start_round();
  }
}

void Game::start_round() {
  enter(Phase::kPlaying, static_cast<int>(std::ceil(config_.rounds[state_.round].seconds * kTicksPerSecond)));
  for (Player& player : state_.players) player.leader = false;
  for (const int room : {0, 1}) {
    const std::vector<int> everyone = state_.followers_in(room);
    if (!everyone.empty()) make_leader(everyone[random_.below(static_cast<int>(everyone.size()))]);
  }
}

void Game::start_selection() {
  enter(Phase::kSelect, config_.timers().select);
  for (int player = 0; player < state_.count(); ++player) {
    if (!state_.players[player].leader) continue;
    leave_whisper(player);
    cancel_request(player);
    state_.players[player].menus = {};
  }
}

void Game::start_summit() {
  enter(Phase::kSummit, config_.timers().summit);
  int summit = kNobody;
  for (const int index : {0, 1}) {
    Room& room = state_.rooms[index];
    std::vector<int> rest = state_.followers_in(index);
    std::erase_if(rest, [&](int player) { return state_.players[player].chosen; });
    random_.shuffle(rest);
    rest.resize(state_.quota(config_, index) - room.chosen.size());
    room.chosen.insert(room.chosen.end(), rest.begin(), rest.end());
    for (const int player : room.chosen) state_.players[player].chosen = true;
    if (!room.chosen.empty()) tell(room.messages, says::kLeaving, room.chosen);

    const int leader = state_.leader_of(index);
    if (leader == kNobody) continue;
    state_.players[leader].at_summit = true;
    state_.players[leader].menus = {};
    if (summit == kNobody) {
      summit = open_whisper(leader);
    } else {
      seat_in(leader, summit);
    }
  }
  if (summit != kNobody) tell(state_.whispers.at(summit).messages, says::kSummit, {});
}

void Game::start_exchange() {
  enter(Phase::kExchange, config_.timers().exchange);
  state_.whispers.clear();
  for (Player& player : state_.players) {
    player.at_summit = false;
    player.whisper = player.waiting_for = kNobody;
    if (player.menus.tab != Menus::Tab::kInfo) player.menus = {};
  }
}

void Game::change_rooms() {
  for (const int from : {0, 1}) {
    const std::vector<int> leaving = std::exchange(state_.rooms[from].chosen, {});
    state_.rooms[from].cursor = 0;
    state_.rooms[from].committed = false;
    std::vector<ChatMessage>& messages = state_.rooms[1 - from].messages;
    for (const int index : leaving) {
      Player& player = state_.players[index];
      player.room = 1 - from;
      player.motion = {random_spot()};
      player.chosen = false;
      player.room_since = player.room_read = static_cast<int>(messages.size());
    }
    if (!leaving.empty()) tell(messages, says::kArrived, leaving);
  }
}

void Game::finish() {
  enter(Phase::kReveal, config_.timers().reveal);
  const bool shades = state_.qualifies(Team::kShades);
  const bool nymphs = state_.qualifies(Team::kNymphs);
  if (shades && nymphs) {
    state_.outcome = Outcome::kNymphs;
    for (const int hades : state_.playing(Role::kHades)) {
      for (const int persephone : state_.playing(Role::kPersephone)) {
        if (state_.players[hades].room == state_.players[persephone].room) state_.outcome = Outcome::kShades;
      }
    }
  } else if (shades || nymphs) {
    state_.outcome = shades ? Outcome::kShades : Outcome::kNymphs;
  } else {
    state_.outcome = Outcome::kDraw;
  }
}

}  // namespace crewpilot::persephone
