#include "selfplay/league/tally.h"

namespace crewpilot::selfplay {

int LeagueTally::index_of(const std::string& name, const std::string& policy) {
  const auto [entry, is_new] = indexes_.emplace(name, static_cast<int>(entrants_.size()));
  if (is_new) entrants_.push_back({name, policy});
  return entry->second;
}

void LeagueTally::add(const GameRecord& game, const ScoreLimits& limits) {
  for (const auto& [name, policy] : game.setup.entrants) index_of(name, policy);
  std::vector<std::pair<int, const SeatRecord*>> seated;
  for (const SeatRecord& seat : game.seats) {
    if (!seat.role || seat.entrant.empty() || seat.entrant == kFillerName) continue;
    const int index = index_of(seat.entrant, seat.policy);
    entrants_[index].crashes += seat.crashes;
    entrants_[index].late_frames += seat.late_frames;
    seated.emplace_back(index, &seat);
  }
  if (game.crashed() || seated.empty()) return;

  Matchup matchup;
  for (const auto& [index, seat] : seated) {
    EntrantTally& entrant = entrants_[index];
    const Side role = *seat->role;
    matchup[role.index].push_back(index);
    const auto opponents = std::ranges::count(game.seats, Side(1 - role.index), &SeatRecord::role);
    for (Performance* performance : {&entrant.overall, &entrant.roles[role.index]}) {
      performance->add(seat->won);
      performance->score.add(seat->score, {0, limits.top_score(role, opponents)});
    }
    entrant.missed_votes += seat->votes_timed_out;
    entrant.stalls += seat->stalls;
    for (const auto& [other, other_seat] : seated) {
      if (other == index) continue;
      Meetings& met = entrant.meetings[other];
      (other_seat->role == role ? met.with : met.against).add(seat->won);
      if (other_seat->role != role) continue;
      const double lead = static_cast<double>(seat->score) - other_seat->score;
      met.score_lead += lead;
      met.score_lead_squares += lead * lead;
    }
  }
  for (std::vector<int>& team : matchup) std::ranges::sort(team);
  ++matchups_[matchup][game.outcome.index];
}

}  // namespace crewpilot::selfplay
