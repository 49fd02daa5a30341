// Seats, the deal, the order of phases, and who wins.
#include "arena/among_them/game.h"

namespace crewpilot::among_them {
namespace {

void drop(Player& player, int tick) {
  player.dropped_at = tick;
  player.held = player.pressed = player.held_before = {};
}

bool is_connected(const Player& player) { return player.admitted && !player.dropped_at; }

}  // namespace

Game::Game(const MapSource& map, Config config, Dealer dealer)
    : map_(&map), config_(std::move(config)), dealer_(std::move(dealer)) {
  open_lobby();
}

Game::Game(const MapSource& map, const Config& config)
    : Game(map, config, shuffling_dealer(config.seed, static_cast<int>(map.stations.size()))) {}

void Game::open_lobby() {
  state_ = {};
  tally_ = {};
  scores_.clear();
  for (int slot = 0; slot < std::ssize(config_.slots); ++slot) scores_.push_back(blank_score(slot));
  if (!config_.variant.keeps_seats) return;
  for (int slot = 0; slot < std::ssize(config_.slots); ++slot) {
    Player& nobody = state_.players.emplace_back(newcomer(slot));
    nobody.alive = nobody.admitted = false;
  }
  place_on_ring();
}

Player Game::newcomer(int slot) const {
  return {.slot = slot,
          .color = config_.slot(slot).color.value_or(config_.variant.slot_colors[slot]),
          .kill_cooldown = config_.rules.kill_cooldown_ticks,
          .last_message_tick = state_.tick - config_.rules.message_cooldown_ticks};
}

Score Game::blank_score(int slot) const {
  const SlotConfig fixed = config_.slot(slot);
  Score score = vacant_score(slot);
  if (!fixed.name.empty()) score.name = fixed.name;
  score.has_role = fixed.role.has_value();
  score.role = fixed.role.value_or(Role::kCrew);
  return score;
}

Player* Game::seated(int slot) { return const_cast<Player*>(state_.in_slot(slot)); }

bool Game::join(int slot, std::string name) {
  const bool keeps_seats = config_.variant.keeps_seats;
  const auto slots = keeps_seats ? std::ssize(state_.players) : kMaxPlayers;
  if (state_.phase != Screen::kLobby || slot < 0 || slot >= slots || seated(slot) != nullptr) return false;
  while (slot >= std::ssize(scores_)) scores_.push_back(blank_score(static_cast<int>(scores_.size())));
  scores_[slot].name = name;
  scores_[slot].vacant = false;
  Player& player = keeps_seats ? state_.players[slot] : state_.players.emplace_back();
  player = newcomer(slot);
  player.name = std::move(name);
  while (seated(state_.next_slot) != nullptr) ++state_.next_slot;
  place_on_ring();
  return true;
}

void Game::leave(int slot) {
  Player* leaver = seated(slot);
  if (leaver == nullptr) return;
  if (config_.variant.keeps_seats) {
    drop(*leaver, state_.tick);
    leaver->motion = {.position = leaver->motion.position};
    leaver->alive = false;
    leaver->admitted = state_.phase == Screen::kLobby;  // Only there can they come back.
    return;
  }
  const auto index = static_cast<int>(leaver - state_.players.data());
  state_.players.erase(state_.players.begin() + index);
  if (!state_.has_votes()) return;
  for (Player& player : state_.players) {
    if (player.vote > index) --player.vote;
    if (player.cursor > index) --player.cursor;
  }
}

bool Game::disconnect(int slot) {
  Player* player = seated(slot);
  if (player == nullptr || config_.variant.disconnect_timeout_ticks == 0 || state_.phase == Screen::kLobby ||
      state_.outcome) {
    leave(slot);
    return false;
  }
  drop(*player, state_.tick);
  return true;
}

void Game::reconnect(int slot) {
  Player* player = seated(slot);
  if (player == nullptr) return;
  player->dropped_at.reset();
  if (state_.phase == Screen::kLobby) player->alive = true;
}

void Game::hold(int slot, Buttons buttons) {
  Player* player = seated(slot);
  if (player == nullptr) return;
  if (config_.variant.buffers_buttons) player->pressed = player->pressed | buttons.fresh_since(player->held);
  player->held = buttons;
}

void Game::step() {
  if (state_.phase != Screen::kLobby && std::ranges::none_of(state_.players, &Player::admitted)) {
    if (config_.max_games > 0 && !state_.outcome) {
      // The real server ends the game before its tick, which so is the first of the game's end.
      finish(Outcome::kDraw);
      ++state_.tick;
      --state_.timer;
      return;
    }
    if (!state_.outcome || !config_.variant.keeps_seats) return open_lobby();
  }
  ++state_.tick;
  if (!check_timeouts()) step_phase();
  for (Player& player : state_.players) {
    player.held_before = player.applied();
    player.pressed = {};
  }
}

void Game::step_frame() {
  const bool was_over = state_.outcome.has_value();
  for (int left = config_.variant.ticks_per_frame; left > 0; --left) {
    step();
    if (state_.tick == 0 || (state_.outcome && (!was_over || state_.timer <= 1))) return;
  }
}

void Game::enter(Screen phase, int ticks) {
  if (state_.has_votes()) {
    state_.last_votes.clear();
    for (const Player& player : state_.players) state_.last_votes.push_back({player.vote, player.cursor});
  }
  state_.stopped_timers[static_cast<int>(state_.phase)] = state_.timer;
  state_.phase = phase;
  state_.timer = ticks;
}

// Whether someone's absence has just ended the game.
bool Game::check_timeouts() {
  if (state_.outcome) return false;
  bool is_over = false;
  const auto blame = [&](Score& score, bool Score::*fault) {
    score.*fault = is_over = true;
    score.penalties = score.points - kTimeoutReward;
  };
  const Variant& variant = config_.variant;
  if (state_.phase == Screen::kLobby && config_.has_connect_timeout() &&
      state_.tick >= variant.connect_timeout_ticks) {
    for (int slot = 0; slot < std::ssize(config_.slots); ++slot) {
      const Player* player = seated(slot);
      if (player == nullptr || player->dropped_at) blame(scores_[slot], &Score::never_came);
    }
  }
  const bool waits_for_returns = state_.phase != Screen::kLobby && variant.disconnect_timeout_ticks > 0;
  for (const Player& player : state_.players) {
    if (waits_for_returns && player.dropped_at &&
        state_.tick - *player.dropped_at >= variant.disconnect_timeout_ticks)
      blame(scores_[player.slot], &Score::never_came_back);
  }
  if (is_over) finish(Outcome::kDraw);
  return is_over;
}

void Game::step_phase() {
  const int meeting_tick = config_.rules.clock_runs_in_meetings ? 1 : 0;
  switch (state_.phase) {
    case Screen::kLobby:
      return step_lobby();
    case Screen::kGameInfo:
      if (--state_.timer <= 0) reveal_roles();
      return;
    case Screen::kRoleReveal:
      if (--state_.timer <= 0) begin_play();
      return;
    case Screen::kPlaying:
      return step_play();
    case Screen::kMeetingCall:
      state_.clock += meeting_tick;
      if (--state_.timer <= 0) open_vote();
      return check_clock();
    case Screen::kVoting:
      state_.clock += meeting_tick;
      return step_voting();
    case Screen::kVoteResult:
      state_.clock += meeting_tick;
      if (--state_.timer <= 0) close_meeting();
      return check_clock();
    default:
      if (--state_.timer <= 0) open_lobby();
  }
}

void Game::place_on_ring() {
  int slots = static_cast<int>(state_.players.size());
  for (const Player& player : state_.players) slots = std::max(slots, player.slot + 1);
  for (Player& player : state_.players) {
    player.spawn = map_->spawn_point(player.slot, slots);
    player.motion = {.position = player.spawn};
    player.last_move_tick = state_.tick;
  }
}

void Game::step_lobby() {
  if (std::ranges::count_if(state_.players, is_connected) < config_.players_needed()) {
    state_.timer = 0;
    return;
  }
  if (state_.timer <= 0) state_.timer = config_.rules.start_wait_ticks;
  state_.timer = std::max(0, state_.timer - 1);
  if (state_.timer == 0) deal();
}

void Game::deal() {
  place_on_ring();
  dealer_(config_, state_.players);
  for (const Player& player : state_.players) {
    Score& score = scores_[player.slot];
    score.role = player.role;
    score.has_role = score.dealt = true;
  }
  const int info_ticks = config_.variant.game_info_ticks;
  if (info_ticks > 0 && config_.rules.start_wait_ticks > 0) return enter(Screen::kGameInfo, info_ticks);
  reveal_roles();
}

void Game::reveal_roles() {
  if (config_.rules.role_reveal_ticks == 0) return begin_play();
  enter(Screen::kRoleReveal, config_.rules.role_reveal_ticks);
}

void Game::begin_play() {
  enter(Screen::kPlaying);
  state_.play_began = state_.tick;
  for (Player& player : state_.players) player.last_move_tick = state_.tick;
}

void Game::step_play() {
  ++state_.clock;
  for (Player& player : state_.players) {
    take_turn(player);
    // Where the vote opens at once, the other players still take their turns.
    if (state_.phase == Screen::kMeetingCall) return;
  }
  check_win();
  check_clock();
}

void Game::check_win() {
  int imposters = 0;
  int living_imposters = 0;
  int living_crew = 0;
  for (const Player& player : state_.players) {
    if (player.admitted && player.role == Role::kImposter) ++imposters;
    if (player.alive) ++(player.role == Role::kImposter ? living_imposters : living_crew);
  }
  if (living_imposters > 0 && living_imposters >= living_crew) {
    finish(Outcome::kImposters);
  } else if ((imposters > 0 && living_imposters == 0) || state_.tasks_left() == 0) {
    finish(Outcome::kCrew);
  }
}

void Game::check_clock() {
  const int limit = config_.rules.max_ticks;
  if (!state_.outcome && limit > 0 && state_.clock >= limit) finish(config_.rules.outcome_on_time);
}

void Game::finish(Outcome outcome) {
  enter(Screen::kGameOver, config_.rules.game_over_ticks);
  state_.outcome = outcome;
  for (int slot = 0; slot < std::ssize(scores_); ++slot) {
    Score& score = scores_[slot];
    const Player* player = seated(slot);
    if (player == nullptr && !(score.dealt && config_.variant.leavers_keep_wins)) continue;
    // Before the deal, whoever is seated counts as crew.
    if (player != nullptr) score.role = player->role;
    score.has_role = true;
    score.won = outcome == (score.role == Role::kCrew ? Outcome::kCrew : Outcome::kImposters);
    if (score.won) score.points += kWinPoints;
  }
}

}  // namespace crewpilot::among_them
