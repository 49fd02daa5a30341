#include "arena/among_them/state_hash.h"

namespace crewpilot::among_them {
namespace {

std::ptrdiff_t phase_code(Screen phase) {
  constexpr std::array kPhases = {Screen::kLobby,      Screen::kPlaying,    Screen::kVoting,
                                  Screen::kVoteResult, Screen::kGameOver,   Screen::kRoleReveal,
                                  Screen::kGameInfo,   Screen::kMeetingCall};
  return std::ranges::find(kPhases, phase) - kPhases.begin();
}

// `voters` are players, or what the last meeting left of them.
template <class Voters>
void add_votes(const Voters& voters, StateHasher& hash) {
  hash.add(voters.size());
  for (const auto& voter : voters) hash.add(voter.vote);
  hash.add(voters.size());
  for (const auto& voter : voters) hash.add(voter.cursor);
}

}  // namespace

void StateHasher::add_progress(const State& state) {
  add(state.tick, phase_code(state.phase), state.outcome == Outcome::kImposters,
      state.timer_of(Screen::kGameOver), state.timer_of(Screen::kRoleReveal), state.play_began,
      state.timer_of(Screen::kLobby), state.outcome == Outcome::kDraw, state.tick == 0, state.next_slot,
      state.players.size());
}

void StateHasher::add_hand(const Player& player) {
  add(player.tasks.size());
  for (const Task& task : player.tasks) add(task.station);
}

void StateHasher::add_stations_and_votes(const Game& game) {
  const State& state = game.state();
  add(game.map().stations.size());
  for (int station = 0; station < std::ssize(game.map().stations); ++station) {
    add(state.players.size());
    for (const Player& player : state.players)
      add(std::ranges::any_of(player.tasks,
                              [&](const Task& task) { return task.done && task.station == station; }));
  }
  if (state.has_votes()) {
    add_votes(state.players, *this);
  } else {
    add_votes(state.last_votes, *this);
  }
  add(state.timer_of(Screen::kVoteResult), state.timer_of(Screen::kVoting));
}

std::uint64_t plain_state_hash(const Game& game) {
  const State& state = game.state();
  StateHasher hash;
  hash.add_progress(state);
  for (const Player& player : state.players) {
    const Motion& motion = player.motion;
    hash.add(motion.position.x, motion.position.y, player.spawn.x, player.spawn.y, motion.velocity.x,
             motion.velocity.y, motion.carry.x, motion.carry.y, player.flipped,
             player.role == Role::kImposter, player.alive, player.kill_cooldown, player.slot, player.color,
             player.progress, player.task_in_hand, player.vent_cooldown, player.button_calls_used,
             player.last_message_tick, game.scores()[player.slot].points);
    hash.add_hand(player);
  }
  hash.add(state.bodies.size());
  for (const Body& body : state.bodies) hash.add(body.position.x, body.position.y, body.color);
  hash.add_stations_and_votes(game);
  hash.add(state.last_ejected);
  return hash.value();
}

}  // namespace crewpilot::among_them
