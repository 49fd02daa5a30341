// One player's turn in the play phase.
#include <climits>

#include "arena/among_them/game.h"
#include "maps/grid.h"

namespace crewpilot::among_them {
namespace {

// As next_velocity(), but for any settings that the game takes: products that overflow an int, a negative top
// speed, and friction that speeds a player up. Nobody goes faster than across the largest map in a tick.
int velocity_after(const Physics& physics, std::int64_t velocity, int direction) {
  if (direction != 0) {
    velocity += direction * physics.accel;
    velocity = velocity < -physics.max_speed ? -physics.max_speed
                                             : std::min<std::int64_t>(velocity, physics.max_speed);
  } else {
    velocity = velocity * physics.friction_num / physics.friction_den;
    if (std::abs(velocity) < physics.stop_threshold) return 0;
  }
  const std::int64_t fastest =
      std::min<std::int64_t>(INT_MAX / 2, std::int64_t{physics.scale} * kMaxWorldSize);
  return static_cast<int>(std::clamp(velocity, -fastest, fastest));
}

}  // namespace

void Game::take_turn(Player& player) {
  const bool hunting = player.alive && player.role == Role::kImposter;
  if (hunting) {
    player.kill_cooldown = std::max(0, player.kill_cooldown - 1);
    player.vent_cooldown = std::max(0, player.vent_cooldown - 1);
  }

  const Offset direction = player.applied().direction();
  if (direction.x != 0) player.flipped = direction.x < 0;
  const Physics& physics = config_.rules.physics;
  Offset& velocity = player.motion.velocity;
  velocity = {velocity_after(physics, velocity.x, direction.x),
              velocity_after(physics, velocity.y, direction.y)};
  const WorldPos before = player.motion.position;
  if (player.alive) {
    travel(
        physics.scale, player.motion, direction, [&](WorldPos p) { return map_->walk.at(p); },
        config_.rules.slide);
  } else {
    const Physics gliding{.scale = physics.scale, .friction_num = 1, .friction_den = 1, .stop_threshold = 0};
    step_flight(gliding, player.motion, {}, map_->bounds());
  }

  const Buttons venting = config_.rules.vent_needs_press ? player.fresh() : player.applied();
  if (hunting && venting.any_of(kB) && player.vent_cooldown == 0) vent(player);
  if (player.alive && player.fresh().any_of(kA)) {
    if (state_.phase == Screen::kPlaying) report_or_call(player);
    if (state_.phase != Screen::kPlaying) return;
    if (hunting && player.kill_cooldown == 0) kill(player);
  }
  work(player);
  note_idling(player, before);
}

void Game::note_idling(Player& player, WorldPos before) {
  if (player.motion.position == before) {
    if (state_.tick - player.last_move_tick < kIdleTicks || player.task_in_hand >= 0 ||
        std::ranges::all_of(player.tasks, &Task::done)) {
      return;
    }
    ++scores_[player.slot].penalties;
  }
  player.last_move_tick = state_.tick;
}

void Game::vent(Player& player) {
  const Vent* entrance = map_->vent_near(player.motion.position, config_.rules.vent_range);
  const Vent* exit = entrance != nullptr ? map_->vent_after(*entrance) : nullptr;
  if (exit == nullptr) return;
  player.motion = {.position = exit->area.center()};
  player.vent_cooldown = kVentCooldownTicks;
  ++tally_.vents;
}

void Game::report_or_call(Player& player) {
  const WorldPos here = player.motion.position;
  const auto reportable = [&](const Body& body) {
    return body.tick < state_.tick && in_range(here, body.position, config_.rules.report_range);
  };
  if (const auto body = std::ranges::find_if(state_.bodies, reportable); body != state_.bodies.end()) {
    ++tally_.reports;
    call_meeting({player.slot, *body});
  } else if (map_->button.contains(here) && player.button_calls_used < config_.rules.button_calls) {
    ++player.button_calls_used;
    ++tally_.button_calls;
    call_meeting({player.slot});
  }
}

void Game::kill(Player& killer) {
  const auto distance = [&](const Player& p) {
    return length_squared(p.motion.position - killer.motion.position);
  };
  Player* victim = nullptr;
  for (Player& other : state_.players) {
    if (!other.alive || other.role != Role::kCrew) continue;
    if (victim == nullptr || distance(other) < distance(*victim)) victim = &other;
  }
  if (victim == nullptr ||
      !in_range(victim->motion.position, killer.motion.position, config_.rules.kill_range)) {
    return;
  }
  victim->alive = false;
  state_.bodies.push_back({victim->color, victim->motion.position, state_.tick, victim->slot});
  killer.kill_cooldown = config_.rules.kill_cooldown_ticks;
  ++scores_[killer.slot].kills;
  scores_[killer.slot].points += kKillPoints;
  ++tally_.kills;
}

void Game::work(Player& player) {
  Task* here = nullptr;
  if (player.applied().any_of(kA) && player.applied().direction() == Offset{}) {
    for (Task& task : player.tasks) {
      if (task.done || !map_->stations[task.station].area.contains(player.motion.position)) continue;
      if (here == nullptr || task.station < here->station) here = &task;
    }
  }
  if (here != nullptr) {
    player.progress = here->station == player.task_in_hand ? player.progress + 1 : 1;
    player.task_in_hand = here->station;
    if (player.progress < config_.rules.task_complete_ticks) return;
    here->done = true;
    player.last_move_tick = state_.tick;
    ++scores_[player.slot].tasks;
    scores_[player.slot].points += kTaskPoints;
  }
  player.task_in_hand = -1;
  player.progress = 0;
}

}  // namespace crewpilot::among_them
