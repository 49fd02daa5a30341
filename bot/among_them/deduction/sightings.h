// Who was where during one round, and so who could have killed.
#pragma once

#include "bot/among_them/deduction/imposter_posterior.h"
#include "game/among_them/rules.h"
#include "maps/map.h"

namespace crewpilot::among_them {

class Sightings {
 public:
  void clear() { samples_.clear(); }
  // For each frame with a position. `tick` counts from the start of the round.
  void note(int tick, const PlayView& view);

  // For a victim who is now known to be dead, at `where` if the body was seen. Kills are thought less likely
  // before tick `ready`. See Death::opportunity.
  [[nodiscard]] ByColor opportunity(const Map& map, const Sight& sight, const Rules& rules, Color victim,
                                    std::optional<WorldPos> where, int ready) const;

 private:
  // A few frames, taken together.
  struct Sample {
    int tick = 0;
    WorldPos viewer;
    ColorSet seen = 0;
    std::array<WorldPos, kColorCount> at{};
  };
  class DeathAnalysis;

  std::vector<Sample> samples_;
};

}  // namespace crewpilot::among_them
