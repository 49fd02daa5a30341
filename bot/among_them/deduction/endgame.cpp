#include "bot/among_them/deduction/endgame.h"

#include <cstdlib>

namespace crewpilot::among_them {

bool game_may_end(const Beliefs& beliefs, const Observation& seen, const Rules& assumed) {
  constexpr int kLastTasks = 2;  // Two may finish together.
  constexpr int kClockSlack = 8;
  // A game that has outlasted the assumed limit has another, or none.
  const bool time_is_up = assumed.max_ticks > 0 && std::abs(beliefs.clock - assumed.max_ticks) <= kClockSlack;
  if (seen.ejected || time_is_up) return true;
  if (seen.screen != Screen::kPlaying) return false;
  if (seen.play.tasks_left.value_or(INT_MAX) <= kLastTasks) return true;

  // Kills go unseen, so count those that there has been time for.
  const int seated = beliefs.seated.value_or(assumed.min_players);
  const int imposters = assumed.imposters_among(seated);
  const auto known_dead = std::ssize(beliefs.bodies) + beliefs.dead_at_meeting;
  const int unseen =
      imposters * ((beliefs.clock - beliefs.cooldowns_reset_at) / std::max(1, assumed.kill_cooldown_ticks));
  return imposters > 0 && seated - known_dead - std::max(1, unseen) <= 2 * imposters;
}

}  // namespace crewpilot::among_them
