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
  const std::optional<int> last = speaker->last_message_tick;
  if (last && state_.tick - *last < config_.rules.message_cooldown_ticks) return;
  std::string message = cleaned(text);
  if (message.empty()) return;
  speaker->last_message_tick = state_.tick;
  state_.messages.push_back({speaker->color, std::move(message)});
  if (state_.messages.size() > kChatMessagesKept) state_.messages.erase(state_.messages.begin());
}

void Game::open_meeting(bool resets_cooldowns) {
  state_.meeting_resets_cooldowns = resets_cooldowns;
  state_.phase = Screen::kVoting;
  state_.timer = config_.rules.vote_timer_ticks;
  state_.messages.clear();
  const int first_living = next_choice(state_.players, -1, 1);
  for (Player& player : state_.players) {
    player.cursor = first_living;
    player.vote = kNoVote;
    player.last_message_tick.reset();
  }
}

void Game::step_voting() {
  if (--state_.timer <= 0) {
    count_votes();
    return;
  }
  const auto undecided = [](const Player& player) { return player.alive && player.vote == kNoVote; };
  for (Player& player : state_.players) {
    if (!undecided(player)) continue;
    const Buttons fresh = player.held.fresh_since(player.held_before);
    if (fresh.any_of(kUp | kLeft)) player.cursor = next_choice(state_.players, player.cursor, -1);
    if (fresh.any_of(kDown | kRight)) player.cursor = next_choice(state_.players, player.cursor, 1);
    if (!fresh.any_of(kA)) continue;
    player.vote = player.cursor == std::ssize(state_.players) ? kSkipVote : player.cursor;
    if (std::ranges::none_of(state_.players, undecided)) count_votes();
  }
  check_clock();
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
  state_.ejected = decided ? static_cast<int>(most - votes.begin()) : -1;
  state_.phase = Screen::kVoteResult;
  state_.timer = config_.rules.vote_result_ticks;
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
    player.task_in_hand = -1;
    player.progress = 0;
    if (state_.meeting_resets_cooldowns && player.alive && player.role == Role::kImposter)
      player.kill_cooldown = config_.rules.kill_cooldown_ticks;
  }
  state_.phase = Screen::kPlaying;
  check_win();
}

}  // namespace crewpilot::among_them
