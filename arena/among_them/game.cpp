// Seats, the deal, the order of phases, and who wins.
#include "arena/among_them/game.h"

#include <numeric>

namespace crewpilot::among_them {
namespace {

SlotConfig slot_config(const Config& config, int slot) {
  return slot < std::ssize(config.slots) ? config.slots[slot] : SlotConfig{};
}

}  // namespace

Game::Game(const MapSource& map, Config config)
    : map_(&map), config_(std::move(config)), random_(config_.seed) {
  open_lobby();
}

void Game::open_lobby() {
  state_ = {};
  tally_ = {};
  scores_.clear();
  for (int slot = 0; slot < std::ssize(config_.slots); ++slot) scores_.push_back(blank_score(slot));
}

Score Game::blank_score(int slot) const {
  const SlotConfig fixed = slot_config(config_, slot);
  Score score = vacant_score(slot);
  if (!fixed.name.empty()) score.name = fixed.name;
  score.has_role = fixed.role.has_value();
  score.role = fixed.role.value_or(Role::kCrew);
  return score;
}

Player* Game::seated(int slot) { return const_cast<Player*>(state_.in_slot(slot)); }

bool Game::join(int slot, std::string name) {
  if (state_.phase != Screen::kLobby || slot < 0 || slot >= kMaxPlayers || seated(slot) != nullptr)
    return false;
  while (slot >= std::ssize(scores_)) scores_.push_back(blank_score(static_cast<int>(scores_.size())));
  scores_[slot].name = name;
  scores_[slot].vacant = false;
  state_.players.push_back({.slot = slot,
                            .name = std::move(name),
                            .color = slot_config(config_, slot).color.value_or(kSlotColors[slot]),
                            .kill_cooldown = config_.rules.kill_cooldown_ticks});
  place_on_ring();
  return true;
}

void Game::leave(int slot) {
  const Player* leaver = seated(slot);
  if (leaver == nullptr) return;
  const auto index = static_cast<int>(leaver - state_.players.data());
  state_.players.erase(state_.players.begin() + index);
  if (state_.phase != Screen::kVoting && state_.phase != Screen::kVoteResult) return;
  for (Player& player : state_.players) {
    if (player.vote > index) --player.vote;
    if (player.cursor > index) --player.cursor;
  }
}

void Game::hold(int slot, Buttons buttons) {
  if (Player* player = seated(slot)) player->held = buttons;
}

void Game::step() {
  if (state_.players.empty() && state_.phase != Screen::kLobby) {
    if (config_.max_games > 0 && !state_.outcome) return finish(Outcome::kDraw);
    return open_lobby();
  }
  ++state_.tick;
  switch (state_.phase) {
    case Screen::kLobby:
      step_lobby();
      break;
    case Screen::kRoleReveal:
      if (--state_.timer <= 0) state_.phase = Screen::kPlaying;
      break;
    case Screen::kPlaying:
      ++state_.clock;
      for (Player& player : state_.players) take_turn(player);
      check_win();
      check_clock();
      break;
    case Screen::kVoting:
      if (config_.rules.clock_runs_in_meetings) ++state_.clock;
      step_voting();
      break;
    case Screen::kVoteResult:
      if (config_.rules.clock_runs_in_meetings) ++state_.clock;
      if (--state_.timer <= 0) close_meeting();
      check_clock();
      break;
    default:
      if (--state_.timer <= 0) open_lobby();
  }
  for (Player& player : state_.players) player.held_before = player.held;
}

void Game::place_on_ring() {
  int slots = static_cast<int>(state_.players.size());
  for (const Player& player : state_.players) slots = std::max(slots, player.slot + 1);
  for (Player& player : state_.players) {
    player.spawn = map_->spawn_point(player.slot, slots);
    player.motion = {.position = player.spawn};
  }
}

void Game::step_lobby() {
  if (std::ssize(state_.players) < config_.rules.min_players) {
    state_.timer = 0;
    return;
  }
  if (state_.timer <= 0) state_.timer = config_.rules.start_wait_ticks;
  if (--state_.timer <= 0) deal();
}

void Game::deal() {
  place_on_ring();
  int imposters = config_.rules.imposters_among(static_cast<int>(state_.players.size()));
  std::vector<Player*> undecided;
  for (Player& player : state_.players) {
    const std::optional<Role> fixed = slot_config(config_, player.slot).role;
    player.role = fixed.value_or(Role::kCrew);
    if (!fixed) undecided.push_back(&player);
    if (player.role == Role::kImposter) --imposters;
  }
  random_.shuffle(undecided);
  for (Player* player : undecided) {
    if (imposters-- > 0) player->role = Role::kImposter;
  }

  for (Player& player : state_.players) {
    scores_[player.slot].role = player.role;
    scores_[player.slot].has_role = true;
    if (player.role == Role::kImposter) continue;
    std::vector<int> stations(map_->stations.size());
    std::iota(stations.begin(), stations.end(), 0);
    random_.shuffle(stations);
    stations.resize(std::min<std::size_t>(stations.size(), config_.rules.tasks_per_player));
    for (const int station : slot_config(config_, player.slot).tasks.value_or(stations)) {
      player.tasks.push_back({station});
    }
  }
  state_.timer = config_.rules.role_reveal_ticks;
  state_.phase = state_.timer > 0 ? Screen::kRoleReveal : Screen::kPlaying;
}

void Game::check_win() {
  int imposters = 0;
  int living_imposters = 0;
  int living_crew = 0;
  for (const Player& player : state_.players) {
    if (player.role == Role::kImposter) ++imposters;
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
  state_.phase = Screen::kGameOver;
  state_.timer = config_.rules.game_over_ticks;
  state_.outcome = outcome;
  for (const Player& player : state_.players) {
    Score& score = scores_[player.slot];
    score.won = outcome == (player.role == Role::kCrew ? Outcome::kCrew : Outcome::kImposters);
    if (score.won) score.points += kWinPoints;
  }
}

}  // namespace crewpilot::among_them
