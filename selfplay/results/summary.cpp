#include "selfplay/results/summary.h"

namespace crewpilot::selfplay {
namespace {

void add_standings(Summary& summary, const GameRecord& game) {
  struct Team {
    double seats = 0, points = 0;
    bool won = false;
    Side role;
  };
  std::map<Standing*, Team> teams;
  for (const SeatRecord& seat : game.seats) {
    if (!seat.role) continue;
    Standing& standing = summary.standings[{*seat.role, seat.policy}];
    standing.crashes += seat.crashes;
    standing.late_frames += seat.late_frames;
    if (game.crashed()) continue;
    standing.stalls += seat.stalls;
    summary.votes_timed_out += seat.votes_timed_out;
    Team& team = teams[&standing];
    team = {team.seats + 1, team.points + seat.score, team.won || seat.won, *seat.role};
  }
  for (const auto& [standing, team] : teams) {
    standing->add(team.won);
    if (game.is_partial) continue;
    const auto opponents = std::ranges::count(game.seats, Side(1 - team.role.index), &SeatRecord::role);
    standing->score.add(team.points / team.seats, {0, summary.limits.top_score(team.role, opponents)});
  }
}

// The squares of a line that has been read back are in order.
void add_heat(Summary& summary, const Heat& heat) {
  if (summary.grid == HeatGrid{}) summary.grid = heat.grid;
  if (summary.grid != heat.grid) return;
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer) {
    std::vector<HotSquare> sum;
    auto old = summary.heat[layer].begin();
    const auto end = summary.heat[layer].end();
    for (const int square : heat.layers[layer]) {
      while (old != end && old->square <= square) sum.push_back(*old++);
      if (sum.empty() || sum.back().square != square) sum.push_back({square});
      ++sum.back().count;
    }
    sum.insert(sum.end(), old, end);
    sum.shrink_to_fit();
    summary.heat[layer] = std::move(sum);
  }
}

}  // namespace

Summary::Summary(const GameDefinition& of) : game(&of) {
  for (const char* key : of.results.events) events[key] = 0;
}

void Summary::add(const GameRecord& record) {
  if (games + crashed_games == 0) {
    setup = record.setup;
    // A line from `serve` names no config. It is taken to have the default scores, until one shows more.
    limits = game->results.limits(setup.config);
    if (setup.id.empty()) limits.ticks = HUGE_VAL;
    if (record.is_scores_only || record.is_partial) events.clear();
  }
  add_standings(*this, record);
  league.add(record, limits);
  ++(record.crashed() ? crashed_games : games);
  if (record.crashed()) return;
  ++outcomes[record.outcome.index];
  profiles.add(record);
  if (record.is_scores_only) return;
  ticks.add(record.ticks, {0, limits.ticks});
  ++lengths[record.ticks / kLengthStep][record.outcome.index];
  for (std::size_t k = 0; k < record.counts.size(); ++k) events[game->results.events[k]] += record.counts[k];
  add_heat(*this, record.heat);
}

std::int64_t Summary::total(std::int64_t Standing::*count) const {
  std::int64_t sum = 0;
  for (const auto& entry : standings) sum += entry.second.*count;
  return sum;
}

}  // namespace crewpilot::selfplay
