#include "arena/crewrift/state_hash.h"

#include <bit>

namespace crewpilot::crewrift {
namespace {

using among_them::Outcome;
using among_them::Player;
using among_them::Screen;
using among_them::State;
using among_them::Task;

// FNV-1a, by whole signed words.
struct WordHash {
  std::uint64_t value = 14695981039346656037U;

  template <class... Numbers>
  void add(Numbers... numbers) {
    ((value = (value ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(numbers))) * 1099511628211U),
     ...);
  }
};

std::ptrdiff_t phase_code(Screen phase) {
  constexpr std::array kPhases = {Screen::kLobby,      Screen::kPlaying,    Screen::kVoting,
                                  Screen::kVoteResult, Screen::kGameOver,   Screen::kRoleReveal,
                                  Screen::kGameInfo,   Screen::kMeetingCall};
  return std::ranges::find(kPhases, phase) - kPhases.begin();
}

void add_player(const Player& player, int reward, WordHash& hash) {
  const Motion& motion = player.motion;
  hash.add(motion.position.x, motion.position.y, player.spawn.x, player.spawn.y, motion.velocity.x,
           motion.velocity.y, motion.carry.x, motion.carry.y, player.last_move_tick, player.flipped,
           player.role == among_them::Role::kImposter, player.alive, !player.dropped_at,
           player.dropped_at.value_or(-1), player.kill_cooldown, player.slot, player.color, player.progress,
           player.task_in_hand, std::ranges::count(player.tasks, true, &Task::done), player.vent_cooldown,
           player.button_calls_used, player.last_message_tick, reward, player.tasks.size());
  for (const Task& task : player.tasks) hash.add(task.station);
}

void add_stations(const State& state, int stations, WordHash& hash) {
  hash.add(stations);
  for (int station = 0; station < stations; ++station) {
    hash.add(state.players.size());
    for (const Player& player : state.players)
      hash.add(std::ranges::any_of(player.tasks,
                                   [&](const Task& task) { return task.done && task.station == station; }));
  }
}

// `voters` are players, or what the last meeting left of them.
template <class Voters>
void add_votes(const Voters& voters, WordHash& hash) {
  hash.add(voters.size());
  for (const auto& voter : voters) hash.add(voter.vote);
  hash.add(voters.size());
  for (const auto& voter : voters) hash.add(voter.cursor);
}

}  // namespace

std::uint64_t state_hash(const among_them::Game& game) {
  const State& state = game.state();
  WordHash hash;
  hash.add(state.tick, phase_code(state.phase), state.outcome == Outcome::kImposters,
           state.timer_of(Screen::kGameOver), state.timer_of(Screen::kRoleReveal), state.play_began,
           state.timer_of(Screen::kLobby), state.outcome == Outcome::kDraw, state.tick == 0,
           std::countr_one(state.slots_ever_taken), state.players.size());
  for (const Player& player : state.players) add_player(player, game.scores()[player.slot].reward(), hash);
  hash.add(state.bodies.size());
  for (const among_them::Body& body : state.bodies)
    hash.add(body.position.x, body.position.y, body.color, body.slot);
  add_stations(state, static_cast<int>(game.map().stations.size()), hash);
  if (state.has_votes()) {
    add_votes(state.players, hash);
  } else {
    add_votes(state.last_votes, hash);
  }
  hash.add(state.timer_of(Screen::kVoteResult), state.timer_of(Screen::kVoting),
           state.call ? state.ejected : 0);
  return hash.value;
}

}  // namespace crewpilot::crewrift
