#include "arena/crewrift/state_hash.h"

#include "arena/among_them/state_hash.h"

namespace crewpilot::crewrift {

std::uint64_t state_hash(const among_them::Game& game) {
  const among_them::State& state = game.state();
  among_them::StateHasher hash;
  hash.add_progress(state);
  for (const among_them::Player& player : state.players) {
    const Motion& motion = player.motion;
    const among_them::Score& score = game.scores()[player.slot];
    hash.add(motion.position.x, motion.position.y, player.spawn.x, player.spawn.y, motion.velocity.x,
             motion.velocity.y, motion.carry.x, motion.carry.y, player.last_move_tick, player.flipped,
             player.role == among_them::Role::kImposter, player.alive, player.admitted && !player.dropped_at);
    if (game.config().variant.keeps_seats) hash.add(player.admitted);
    hash.add(player.dropped_at.value_or(-1), player.kill_cooldown, player.slot, player.color, player.progress,
             player.task_in_hand, std::ranges::count(player.tasks, true, &among_them::Task::done),
             player.vent_cooldown, player.button_calls_used, player.last_message_tick,
             score.never_came ? 0 : score.reward());
    hash.add_hand(player);
  }
  hash.add(state.bodies.size());
  for (const among_them::Body& body : state.bodies)
    hash.add(body.position.x, body.position.y, body.color, body.slot);
  hash.add_stations_and_votes(game);
  hash.add(state.call ? state.ejected : 0);
  return hash.value();
}

}  // namespace crewpilot::crewrift
