// Whom the bot is with while kills may be ready: few imposters strike before a witness.
#pragma once

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/evasion.h"

namespace crewpilot::among_them {

class Escort {
 public:
  // For each tick of play while alive. It runs from a suspect; with time to spare, it also runs from a
  // stranger, and escorts someone that it trusts. Nothing if it should get on with its tasks.
  std::optional<Intent> next(const Situation& now, const WinForecast& odds, bool has_task);

 private:
  [[nodiscard]] bool has_time_to_spare(const Situation& now) const;
  std::optional<Intent> escort(const Situation& now, int guilt);

  Evasion evasion_;
  std::optional<Color> companion_;
  int ticks_working_ = 0;
  int tasks_done_ = 0;       // By the whole crew.
  int counter_fell_at_ = 0;  // In ticks of play.
  bool was_free_ = false;
};

}  // namespace crewpilot::among_them
