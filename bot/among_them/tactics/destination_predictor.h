// Guesses where someone is going: crew take short ways, so it is a station that their last steps led straight
// to.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class DestinationPredictor {
 public:
  // For each tick on which the target is in sight.
  void note(const Situation& now, WorldPos target);
  void forget() {
    from_.reset();
    guesses_.clear();
  }
  // The nearest likely station that the bot is not already close to. Nothing once the last sighting is stale.
  std::optional<int> next_guess(const Situation& now);

 private:
  std::optional<WorldPos> from_;
  int from_tick_ = 0;
  int seen_tick_ = 0;
  Scores guesses_;  // Stations and their distances from the target, the nearest last.
};

}  // namespace crewpilot::among_them
