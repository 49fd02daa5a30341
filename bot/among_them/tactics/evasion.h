// Keeps out of reach of someone who is not trusted, when kills may be ready and nobody else is there.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class Evasion {
 public:
  static constexpr int kTooClose = 56;   // Pixels.
  static constexpr int kDangerous = 70;  // Percent of guilt.

  // For each tick on which kills may be ready. It runs from a player whose chance is `guilt` percent or more.
  std::optional<Intent> next(const Situation& now, int guilt);
  void rest() { refuge_.reset(); }

 private:
  void choose_refuge(const Situation& now, WorldPos threat);

  std::optional<int> refuge_;  // A station.
  int until_ = 0;
};

}  // namespace crewpilot::among_them
