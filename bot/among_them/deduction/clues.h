// Finds what one frame, beside the one before it, says against a player.
#pragma once

#include "bot/among_them/deduction/imposter_posterior.h"
#include "bot/among_them/deduction/rule_learner.h"
#include "maps/map.h"

namespace crewpilot::among_them {

struct Clue {
  enum class Kind { kKill, kVent, kNearBody };  // The first two are proof.
  Kind kind = Kind::kNearBody;
  Color suspect = 0;
  WorldPos where;
  Color victim = 0;  // Not for a vent.

  [[nodiscard]] bool is_proof() const { return kind != Kind::kNearBody; }
};

// Adds to `clues` those that it does not have. `known` is the bodies that were seen before this frame.
// `learner` is told of a kill from beyond the range in `rules`.
void find_clues(const PlayView& before, const PlayView& now, const std::vector<Figure>& known, const Map& map,
                const Rules& rules, RuleLearner& learner, std::vector<Clue>& clues);

// For a body that has just fallen in sight: how well each player in view fits being its killer, from 0 to 1.
// It is 1 for everyone else, and for all if the kill was not seen.
ByColor fit_to_kill(const PlayView& before, const PlayView& now, const Figure& body, const Rules& rules,
                    const RuleLearner& learner);

}  // namespace crewpilot::among_them
