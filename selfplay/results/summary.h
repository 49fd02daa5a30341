// What the games of one setup add up to. Its size does not grow with their number, but for a league's list of
// the line-ups that it has had.
#pragma once

#include <map>

#include "selfplay/analysis/profile.h"
#include "selfplay/league/tally.h"
#include "selfplay/results/game_record.h"
#include "selfplay/statistics/intervals.h"

namespace crewpilot::selfplay {

// One policy in one role. A game counts once, however many of its seats the policy has, since they win
// together. Its score is the mean over those seats.
struct Standing : Performance {
  std::int64_t stalls = 0, crashes = 0, late_frames = 0;
};

struct HotSquare {
  int square = 0;
  std::uint32_t count = 0;
};

// A game in which a bot crashed adds only to the counts of crashes and late frames.
struct Summary {
  using ByOutcome = std::array<std::int64_t, 3>;
  static constexpr int kLengthStep = 24;

  const GameDefinition* game;
  SetupRecord setup;
  std::int64_t games = 0, crashed_games = 0;
  ByOutcome outcomes{};
  Sample ticks;
  std::map<int, ByOutcome> lengths;                 // By ticks / kLengthStep.
  std::map<std::string_view, std::int64_t> events;  // By the keys of a results line's. Empty if not known.
  std::int64_t votes_timed_out = 0;
  std::map<std::pair<Side, std::string>, Standing> standings;
  LeagueTally league;
  Profiles profiles;
  HeatGrid grid;
  std::array<std::vector<HotSquare>, kHeatLayers.size()> heat;  // In order, and only squares with any.
  ScoreLimits limits;

  explicit Summary(const GameDefinition& of);

  void add(const GameRecord& record);
  [[nodiscard]] bool is_league() const { return !league.entrants().empty(); }
  [[nodiscard]] bool has_heat() const { return grid != HeatGrid{}; }
  [[nodiscard]] std::int64_t count(Side outcome) const { return outcomes[outcome.index]; }
  [[nodiscard]] std::int64_t total(std::int64_t Standing::*count) const;
};

}  // namespace crewpilot::selfplay
