// What the games of one setup add up to. Its size does not grow with their number.
#pragma once

#include <map>

#include "selfplay/results/game_record.h"
#include "selfplay/statistics/intervals.h"

namespace crewpilot::selfplay {

// One policy in one role. A game counts once, however many of its seats the policy has, since they win
// together.
struct Standing {
  std::int64_t games = 0, wins = 0;
  Sample score;  // Of the mean over those seats.
  std::int64_t stalls = 0, crashes = 0, late_frames = 0;

  [[nodiscard]] Estimate win_rate() const { return estimate_rate(wins, games); }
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
  std::map<std::string_view, std::int64_t> events;  // By the keys of a results line's.
  std::int64_t votes_timed_out = 0;
  std::map<std::pair<Side, std::string>, Standing> standings;
  HeatGrid grid;
  std::array<std::vector<HotSquare>, kHeatLayers.size()> heat;  // In order, and only squares with any.
  ScoreLimits limits;

  explicit Summary(const GameDefinition& of);

  void add(const GameRecord& record);
  [[nodiscard]] bool has_heat() const { return grid != HeatGrid{}; }
  [[nodiscard]] std::int64_t count(Side outcome) const { return outcomes[outcome.index]; }
  [[nodiscard]] std::int64_t total(std::int64_t Standing::*count) const;
};

}  // namespace crewpilot::selfplay
