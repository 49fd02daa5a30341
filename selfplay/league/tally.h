// What the games of a league add up to, entrant by entrant.
#pragma once

#include "selfplay/results/game_record.h"
#include "selfplay/statistics/team_effects.h"

namespace crewpilot::selfplay {

struct WinCount {
  std::int64_t games = 0, wins = 0;

  void add(bool won) {
    ++games;
    wins += won ? 1 : 0;
  }
  [[nodiscard]] Estimate win_rate() const { return estimate_rate(wins, games); }
};

// An entrant has one seat in a game, so its own results are independent of each other.
struct Performance : WinCount {
  Sample score;
};

// One entrant's games with another in them.
struct Meetings {
  WinCount with, against;
  double score_lead = 0, score_lead_squares = 0;  // Summed over their games as team-mates.
};

struct EntrantTally {
  std::string name, policy;
  Performance overall;
  std::array<Performance, 2> roles;
  std::int64_t missed_votes = 0, stalls = 0, crashes = 0, late_frames = 0;
  std::map<int, Meetings> meetings;  // By the other's index.
};

// The filler is not in it. A game in which a bot crashed adds only to the counts of crashes and late frames.
class LeagueTally {
 public:
  void add(const GameRecord& game, const ScoreLimits& limits);

  // Those that the setup lists come first, whether or not they have played.
  [[nodiscard]] const std::vector<EntrantTally>& entrants() const { return entrants_; }
  [[nodiscard]] const MatchupOutcomes& matchups() const { return matchups_; }

 private:
  int index_of(const std::string& name, const std::string& policy);

  std::vector<EntrantTally> entrants_;
  std::map<std::string, int> indexes_;  // By name.
  MatchupOutcomes matchups_;
};

}  // namespace crewpilot::selfplay
