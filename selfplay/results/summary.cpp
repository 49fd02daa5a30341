#include "selfplay/results/summary.h"

#include "arena/among_them/config.h"
#include "arena/among_them/result_line.h"

namespace crewpilot::selfplay {
namespace {

// A line from `serve` names no config. It is taken to have the league's tasks, until a score shows more.
void read_limits(Summary& summary) {
  if (summary.kind != &among_them::kKind || !summary.setup.config.starts_with('{')) return;
  const among_them::Config config =
      among_them::load_config(summary.setup.config).value_or(among_them::Config{});
  summary.most_tasks = config.rules.tasks_per_player;
  for (const among_them::SlotConfig& slot : config.slots) {
    if (slot.tasks) summary.most_tasks = std::max(summary.most_tasks, static_cast<int>(slot.tasks->size()));
  }
  if (!summary.setup.id.empty() && config.rules.max_ticks > 0) summary.most_ticks = config.rules.max_ticks;
}

double most_points(const Summary& summary, const GameRecord& game, arena::Side role) {
  if (!summary.kind->has_points) return 1;
  const arena::Side crew = among_them::Role::kCrew;
  const auto victims =
      static_cast<int>(std::ranges::count(game.seats, std::optional(crew), &SeatRecord::role));
  return among_them::kWinPoints +
         (role == crew ? among_them::kTaskPoints * summary.most_tasks : among_them::kKillPoints * victims);
}

void add_standings(Summary& summary, const GameRecord& game) {
  struct Team {
    double seats = 0, points = 0;
    bool won = false;
    arena::Side role;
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
    ++standing->games;
    standing->wins += team.won ? 1 : 0;
    standing->score.add(team.points / team.seats, {0, most_points(summary, game, team.role)});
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

Summary::Summary(const arena::GameKind& of) : kind(&of) {
  for (const char* key : of.events) events[key] = 0;
}

void Summary::add(const GameRecord& game) {
  if (games + crashed_games == 0) {
    *this = Summary(*game.kind);
    setup = game.setup;
    read_limits(*this);
  }
  add_standings(*this, game);
  ++(game.crashed() ? crashed_games : games);
  if (game.crashed()) return;
  ++outcomes[game.outcome.index];
  ticks.add(game.ticks, {0, most_ticks});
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
