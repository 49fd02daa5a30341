// What each player adds to its team's chance of winning, from games between mixed teams.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "selfplay/statistics/intervals.h"

namespace crewpilot::selfplay {

// The players of each team, as sorted indexes. Seats that are left out are all taken to be alike.
using Matchup = std::array<std::vector<int>, 2>;
// How many games the first team won, the second won, and were drawn.
using MatchupOutcomes = std::map<Matchup, std::array<std::int64_t, 3>>;

// A logistic model with one observation a game, as Bradley and Terry's is for single players:
//
//   log odds that the first team wins = its role's advantage + its players' effects - the other team's
//   effects
//
// A draw is half a win. Each effect has a normal prior about 0, which keeps it finite for a player who never
// wins. A variance is the greater of the model's own and Huber and White's, which holds if the model is
// wrong.
class TeamEffects {
 public:
  TeamEffects(int players, const MatchupOutcomes& games);

  // In log odds, from the mean of those who have played, with a 95% interval. Empty for one who has not.
  [[nodiscard]] Estimate effect(int player) const;
  // The effect of `a` less that of `b`, in standard errors.
  [[nodiscard]] double lead(int a, int b) const;

 private:
  struct Contrast {
    double value = 0, error = 0;
  };
  // Of the sum of the terms, each times its weight.
  [[nodiscard]] Contrast contrast(const std::map<int, double>& weights) const;

  std::vector<int> played_;
  std::vector<double> terms_;                       // The players' effects, and then the role's advantage.
  std::array<std::vector<double>, 2> covariances_;  // Both kinds, row by row.
};

}  // namespace crewpilot::selfplay
