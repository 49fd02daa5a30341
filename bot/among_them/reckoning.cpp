#include "bot/among_them/reckoning.h"

#include <cmath>

namespace crewpilot::among_them {

WinForecast reckon(const Beliefs& beliefs, const BotSettings& settings) {
  constexpr int kLong = 1'000'000;
  constexpr int kLastTaskTicks = 150;  // The pace falls off, as the crew finish one by one.
  const Rules& rules = settings.assumed;
  WinForecast out;
  double dead_imposters = 0;
  int dead = 0;
  for (Color color = 0; color < kColorCount; ++color) {
    if ((beliefs.lineup.seated & ~beliefs.lineup.living & only(color)) == 0) continue;
    ++dead;
    dead_imposters += beliefs.guilt[color];
  }
  const int dealt = beliefs.lineup.imposters;
  out.imposters = std::max(std::min(dealt, 1), dealt - static_cast<int>(std::lround(dead_imposters)));
  out.killers = out.imposters;
  const int seated = beliefs.seated.value_or(rules.min_players);
  out.crew = seated - dead - out.imposters;

  out.cooldown = beliefs.cooldown.value_or(rules.kill_cooldown_ticks);
  if (beliefs.role != Role::kImposter) {
    const bool fits_assumption = beliefs.cooldown >= rules.kill_cooldown_ticks;
    out.cooldown = std::min(out.cooldown, rules.kill_cooldown_ticks) *
                   (fits_assumption ? 100 : settings.cooldown_percent) / 100;
  }
  const double left = beliefs.tasks_left.value_or(kLong);
  out.ticks_to_finish =
      beliefs.tasks_done == 0
          ? kLong
          : static_cast<int>(std::min<double>(kLong, left / beliefs.task_rate())) + kLastTaskTicks;
  const bool crew_win_on_time = rules.max_ticks > 0 && rules.outcome_on_time == Outcome::kCrew;
  if (crew_win_on_time) out.ticks_to_finish = std::min(out.ticks_to_finish, rules.max_ticks - beliefs.clock);
  const int kills = seated - beliefs.dead_at_meeting - 2 * out.imposters;
  out.ticks_to_parity =
      out.imposters == 0 ? kLong : out.rounds_for(kills) * out.cooldown - beliefs.ticks_since_reset();
  out.clock_allows_meeting =
      rules.max_ticks == 0 || crew_win_on_time || !rules.clock_runs_in_meetings ||
      beliefs.clock + 2 * beliefs.longest_meeting + out.ticks_to_finish < rules.max_ticks;
  return out;
}

}  // namespace crewpilot::among_them
