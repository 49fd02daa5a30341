// Forecasts the end of a game: who is left, and how soon each side could win.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

struct WinForecast {
  int imposters = 0;  // Living, as far as it knows.
  int killers = 0;    // Those of them who can be counted on to kill.
  int crew = 0;
  int cooldown = 0;  // As timed, or a cautious guess.
  // Until the crew win: by their tasks, at the pace so far, or on time if the rules give them that.
  int ticks_to_finish = 0;
  // Until the imposters could match the crew, if each has killed whenever it could since the cooldowns were
  // reset.
  int ticks_to_parity = 0;
  bool clock_allows_meeting = true;  // False if a long meeting could run the clock out before the crew win.

  [[nodiscard]] int kills_to_parity() const { return crew - imposters; }
  // For the crew: the game is lost at the end of this cooldown, unless a meeting starts it again.
  [[nodiscard]] bool next_kills_win() const { return imposters > 0 && kills_to_parity() <= killers; }
  [[nodiscard]] bool wrong_ejection_loses() const { return kills_to_parity() <= 1; }
  // The rounds of kills that the imposters need, with every killer killing in each.
  [[nodiscard]] int rounds_for(int kills) const { return (kills + killers - 1) / std::max(1, killers); }
};

WinForecast reckon(const Beliefs& beliefs, const BotSettings& settings);

}  // namespace crewpilot::among_them
