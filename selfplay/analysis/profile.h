// What the accounts of a setup's games add up to, for each player in each role.
#pragma once

#include "selfplay/analysis/faults.h"
#include "selfplay/league/tally.h"

namespace crewpilot::selfplay {

using Counts = std::map<std::string, std::int64_t>;

// The moment that decided a lost game, with all that is needed to find the game again.
struct Moment {
  double weight = 0;
  std::string game;  // As GameRecord::key().
  std::uint64_t seed = 0;
  int seat = 0;
  int frame = 0;    // Of that seat's log.
  int seconds = 0;  // Since play began.
  std::string text;
  std::vector<SeatRecord> seats;
};

struct WeaknessTally {
  static constexpr std::size_t kMomentsKept = 4;

  WinCount shown;               // The games in which it showed.
  std::int64_t losses = 0;      // Those that are blamed on it. A draw is a loss.
  std::vector<Moment> moments;  // From the plainest of those, whatever order they came in.
};

struct VoteTally {
  std::int64_t cast = 0;
  std::int64_t right = 0;  // Against the other team.
};

// Votes with about the same stated chance.
struct ChanceBin {
  static constexpr int kWidth = 20;  // Percent.

  std::int64_t votes = 0, stated = 0;  // The second is the sum of their percentages.
  std::int64_t right = 0;
};

// A player's kills, or deaths.
struct KillTally {
  static constexpr int kPeriodSeconds = 30, kPeriods = 6;  // The last has no end.

  std::int64_t count = 0, seen = 0;
  Counts rooms, witnesses;  // The second is by player.
  std::array<std::int64_t, kPeriods> periods{};
};

// A game counts once in `games`, however many seats the player had. Votes, kills and time count for each
// seat.
struct Profile : WinCount {
  std::array<Counts, 3> endings;  // Of games won, lost and drawn.
  std::map<Weakness, WeaknessTally> weaknesses;
  std::int64_t seats = 0;
  Counts ejected_on;  // The times that it was ejected, by evidence.

  std::int64_t reports = 0, button_calls = 0, skips = 0, missed_votes = 0;
  VoteTally votes;                            // Against a player.
  VoteTally ejections;                        // Those of them that ejected their target.
  std::map<std::string, VoteTally> votes_on;  // By evidence.
  std::array<ChanceBin, 100 / ChanceBin::kWidth> chances;
  std::int64_t squared_error = 0;  // Of those percentages.

  KillTally kills;
  Counts time;

  [[nodiscard]] std::int64_t stated_votes() const;
  // The mean squared error of its stated chances: 0 is perfect, and always saying 50% gives 0.25.
  [[nodiscard]] std::optional<double> brier_score() const;
};

struct Profiles {
  using Key = std::pair<Side, std::string>;  // A role, and SeatRecord::player().

  std::map<Key, Profile> by_player;
  std::int64_t games = 0;  // Those that have an account.

  // It passes over a game with no account, and a seat whose player is not known.
  void add(const GameRecord& game);
};

}  // namespace crewpilot::selfplay
