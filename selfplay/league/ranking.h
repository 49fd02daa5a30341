// A league's entrants in order, and which of their differences are beyond chance.
#pragma once

#include "selfplay/league/tally.h"

namespace crewpilot::selfplay {

// The chance of calling any entrant better than one that is as good.
inline constexpr double kLeagueErrorRate = 0.05;
// Fitting the effects takes time as the cube of the entrants, so a league may have no more.
inline constexpr int kMostEntrants = 200;

struct RankedEntrant {
  int index = 0;  // In the tally.
  // Its win rate less par, which is what all entrants together won in the same mix of roles.
  std::optional<double> over_par;
  Estimate effect;
  std::vector<int> better_than;  // Indexes in the tally, best first.
};

struct Ranking {
  // Best first: by `over_par`, then by score over par, then by name. Any with no game are last.
  std::vector<RankedEntrant> entrants;
  // Every game had them all on one team. They won and lost together, so they have no effects, and
  // `better_than` is from their scores.
  bool always_together = false;
};

Ranking rank_entrants(const LeagueTally& tally);

}  // namespace crewpilot::selfplay
