#include "arena/selfplay/summary.h"

namespace crewpilot::selfplay {
namespace {

void add_standings(Summary& summary, const GameRecord& game) {
  struct Team {
    double seats = 0, points = 0;
    bool won = false;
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
    team = {team.seats + 1, team.points + seat.score, team.won || seat.won};
  }
  for (const auto& [standing, team] : teams) {
    ++standing->games;
    standing->wins += team.won ? 1 : 0;
    standing->score.add(team.points / team.seats);
  }
}

void add_heat(Summary& summary, const Heat& heat) {
  if (summary.grid == HeatGrid{}) summary.grid = heat.grid;
  if (summary.grid != heat.grid) return;
  for (std::size_t layer = 0; layer < kHeatLayers.size(); ++layer) {
    summary.heat[layer].resize(heat.grid.columns * heat.grid.rows);
    for (const int square : heat.layers[layer]) ++summary.heat[layer][square];
  }
}

}  // namespace

Summary::Summary(const arena::GameKind& of) : kind(&of) {
  for (const char* key : of.events) events[key] = 0;
}

void Summary::add(const GameRecord& game) {
  if (games + crashed_games == 0) {
    *this = Summary(*game.kind);
    setup = game.setup;
  }
  add_standings(*this, game);
  ++(game.crashed() ? crashed_games : games);
  if (game.crashed()) return;
  ++outcomes[game.outcome.index];
  ticks.add(game.ticks);
  ++lengths[game.ticks / kLengthStep][game.outcome.index];
  for (std::size_t k = 0; k < game.counts.size(); ++k) events[game.kind->events[k]] += game.counts[k];
  add_heat(*this, game.heat);
}

std::int64_t Summary::total(std::int64_t Standing::*count) const {
  std::int64_t sum = 0;
  for (const auto& entry : standings) sum += entry.second.*count;
  return sum;
}

}  // namespace crewpilot::selfplay
