// Guesses where someone is going: crew take short ways, so it is a station that their last steps led straight
// to.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class DestinationPredictor {
 public:
  // For each tick on which the quarry is in sight.
  void note(const Situation& now, WorldPos quarry);
  void forget() {
    from_.reset();
    leads_.clear();
  }
  // The nearest of those stations that the bot has not yet had a good look at. Nothing once the trail is
  // cold.
  std::optional<int> next_lead(const Situation& now);

 private:
  std::optional<WorldPos> from_;
  int from_tick_ = 0;
  int seen_tick_ = 0;
  Scores leads_;  // Stations and their distances from the quarry, the nearest last.
};

}  // namespace crewpilot::among_them
