// Ranks the weaknesses of a setup's players by the games that they cost.
#pragma once

#include "selfplay/analysis/profile.h"

namespace crewpilot::selfplay {

// It points into the Profiles that it was made from.
struct Finding {
  Side role;
  std::string_view player;
  Weakness weakness = Weakness::kNone;
  const Profile* profile = nullptr;
  const WeaknessTally* tally = nullptr;
  // The others in its role lose this way less often, by more than chance would explain.
  bool stands_out = false;
  // In games. If it stands out, the losses beyond those that the others would have had. Otherwise every loss
  // that is blamed on it, which is the most that mending it could win back.
  Estimate cost;

  [[nodiscard]] bool has_few_games() const;
  [[nodiscard]] WinCount without() const {
    return {profile->games - tally->shown.games, profile->wins - tally->shown.wins};
  }
};

// One for each weakness that a loss is blamed on. Those of the usual opponents come last. Before that, those
// that stand out come first, and then the costliest.
std::vector<Finding> findings_in(const Profiles& profiles);

}  // namespace crewpilot::selfplay
