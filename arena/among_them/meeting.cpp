// Meetings: chat, cursors, votes and the ejection.
#include "arena/among_them/game.h"

namespace crewpilot::among_them {
namespace {

// The cursor moves through the players and then SKIP. It wraps, and skips the dead.
int next_choice(const std::vector<Player>& players, int from, int step) {
  const int skip = static_cast<int>(players.size());
  do {
    from = (from + step + skip + 1) % (skip + 1);
  } while (from != skip && !players[from].alive);
  return from;
}

std::string cleaned(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  text = text.substr(0, text.find_last_not_of(kBlanks) + 1);
  std::string kept;
  for (const char c : text) {
    if (c >= ' ' && c <= '~' && kept.size() < kMaxChatLength) kept += c;
  }
  return kept;
}

}  // namespace

void Game::chat(int slot, std::string_view text) {
  Player* speaker = seated(slot);
  if (speaker == nullptr || !speaker->alive || state_.phase != Screen::kVoting) return;
  if (state_.tick - speaker->last_message_tick < config_.rules.message_cooldown_ticks) return;
  std::string message = cleaned(text);
  if (message.empty()) return;
  speaker->last_message_tick = state_.tick;
  state_.messages.push_back({speaker->color, std::move(message), slot});
  if (state_.messages.size() > kChatMessagesKept) state_.messages.erase(state_.messages.begin());
}

void Game::call_meeting(const Call& call) {
  state_.call = call;
  state_.meeting_resets_cooldowns = call.body || config_.rules.button_resets_cooldowns;
  state_.ejected = -1;
  if (config_.variant.meeting_call_ticks == 0) return open_vote();
  state_.last_votes.clear();
  for (const Screen phase : {Screen::kVoting, Screen::kVoteResult})
    state_.stopped_timers[static_cast<int>(phase)] = 0;
  enter(Screen::kMeetingCall, config_.variant.meeting_call_ticks);
}

void Game::open_vote() {
  enter(Screen::kVoting, config_.rules.vote_timer_ticks);
  state_.messages.clear();
  const int first_living = next_choice(state_.players, -1, 1);
  for (Player& player : state_.players) {
    player.cursor = first_living;
    player.vote = kNoVote;
    player.last_message_tick = state_.tick - config_.rules.message_cooldown_ticks;
  }
}

void Game::step_voting() {
  const auto undecided = [](const Player& player) { return player.alive && player.vote == kNoVote; };
  if (state_.closing_timer > 0) {
    if (--state_.closing_timer == 0) count_votes();
    return;
  }
  if (--state_.timer <= 0) {
    for (const Player& player : state_.players)
      scores_[player.slot].penalties += undecided(player) ? kMissedVotePenalty : 0;
    return count_votes();
  }
  for (Player& player : state_.players) {
    if (!undecided(player)) continue;
    move_cursor(player);
    if (!player.fresh().any_of(kA)) continue;
    player.vote = player.cursor == std::ssize(state_.players) ? kSkipVote : player.cursor;
    if (std::ranges::any_of(state_.players, undecided)) continue;
    state_.closing_timer = config_.variant.vote_closing_ticks;
    if (state_.closing_timer == 0) count_votes();
  }
  check_clock();
}

void Game::move_cursor(Player& player) {
  const bool back = player.fresh().any_of(kUp | kLeft);
  const bool forward = player.fresh().any_of(kDown | kRight);
  if (back && forward && config_.variant.opposite_presses_cancel) return;
  if (back) player.cursor = next_choice(state_.players, player.cursor, -1);
  if (forward) player.cursor = next_choice(state_.players, player.cursor, 1);
}

void Game::count_votes() {
  std::vector<int> votes(state_.players.size());
  int abstaining = 0;
  for (const Player& player : state_.players) {
    if (!player.alive) continue;
    Score& score = scores_[player.slot];
    // A vote for a leaver who was last in the list points past its end, and counts for nothing, not even a
    // skip.
    if (player.vote >= std::ssize(votes)) continue;
    if (player.vote >= 0) {
      ++votes[player.vote];
      ++score.votes_for_players;
    } else {
      ++abstaining;
      ++(player.vote == kNoVote ? score.votes_timed_out : score.votes_to_skip);
    }
  }
  const auto most = std::ranges::max_element(votes);
  const bool decided = most != votes.end() && *most > abstaining && std::ranges::count(votes, *most) == 1;
  state_.last_ejected = state_.ejected = decided ? static_cast<int>(most - votes.begin()) : -1;
  enter(Screen::kVoteResult, config_.rules.vote_result_ticks);
}

void Game::close_meeting() {
  if (state_.ejected >= 0 && state_.ejected < std::ssize(state_.players)) {
    Player& ejected = state_.players[state_.ejected];
    ejected.alive = false;
    ++tally_.ejections;
    if (ejected.role == Role::kImposter) ++tally_.imposters_ejected;
  }
  state_.bodies.clear();
  state_.messages.clear();
  for (Player& player : state_.players) {
    player.motion = {.position = player.spawn};
    player.last_move_tick = state_.tick;
    player.task_in_hand = -1;
    player.progress = 0;
    if (state_.meeting_resets_cooldowns && player.alive && player.role == Role::kImposter)
      player.kill_cooldown = config_.rules.kill_cooldown_ticks;
  }
  enter(Screen::kPlaying);
  check_win();
}

}  // namespace crewpilot::among_them
