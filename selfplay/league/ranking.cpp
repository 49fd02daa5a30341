#include "selfplay/league/ranking.h"

namespace crewpilot::selfplay {
namespace {

// By entrant: its mean of a measure, less what all entrants together made of the same mix of roles.
// `total_of` gives the measure's sum over some games.
template <class Total>
std::vector<double> over_par(const std::vector<EntrantTally>& entrants, Total total_of) {
  std::array<double, 2> totals{};
  std::array<double, 2> games{};
  for (const EntrantTally& entrant : entrants) {
    for (const int role : {0, 1}) {
      totals[role] += total_of(entrant.roles[role]);
      games[role] += static_cast<double>(entrant.roles[role].games);
    }
  }
  std::vector<double> margins;
  for (const EntrantTally& entrant : entrants) {
    double par = 0;
    for (const int role : {0, 1})
      par += static_cast<double>(entrant.roles[role].games) * totals[role] / std::max(games[role], 1.0);
    margins.push_back((total_of(entrant.overall) - par) /
                      std::max(static_cast<double>(entrant.overall.games), 1.0));
  }
  return margins;
}

bool are_always_together(const LeagueTally& tally) {
  const auto has_all = [&](const std::vector<int>& team) { return team.size() == tally.entrants().size(); };
  return !tally.matchups().empty() && std::ranges::all_of(tally.matchups(), [&](const auto& entry) {
    return std::ranges::any_of(entry.first, has_all);
  });
}

// In standard errors. If the two are alike, each game's lead is as likely to have had the other sign.
double score_lead(const EntrantTally& entrant, int other) {
  const auto met = entrant.meetings.find(other);
  if (met == entrant.meetings.end() || met->second.score_lead_squares == 0) return 0;
  return met->second.score_lead / std::sqrt(met->second.score_lead_squares);
}

}  // namespace

Ranking rank_entrants(const LeagueTally& tally) {
  const std::vector<EntrantTally>& all = tally.entrants();
  const int count = static_cast<int>(all.size());
  const std::vector<double> wins =
      over_par(all, [](const Performance& p) { return static_cast<double>(p.wins); });
  const std::vector<double> scores = over_par(all, [](const Performance& p) {
    return std::round(p.score.estimate().mean.value_or(0) * static_cast<double>(p.games));
  });
  Ranking ranking{.always_together = are_always_together(tally)};
  for (int i = 0; i < count; ++i)
    ranking.entrants.push_back({i, all[i].overall.games > 0 ? std::optional(wins[i]) : std::nullopt});
  std::ranges::sort(ranking.entrants, {}, [&](const RankedEntrant& entrant) {
    const int i = entrant.index;
    return std::tuple(!entrant.over_par, -wins[i], -scores[i], std::string_view(all[i].name));
  });
  if (count < 2 || count > kMostEntrants) return ranking;

  const TeamEffects effects(count, tally.matchups());
  // Bonferroni's split, over the pairs.
  const double needed = normal_reach(kLeagueErrorRate / (count * (count - 1) / 2.0));
  for (RankedEntrant& entrant : ranking.entrants) {
    if (!ranking.always_together) entrant.effect = effects.effect(entrant.index);
    for (const RankedEntrant& other : ranking.entrants) {
      const double lead = ranking.always_together ? score_lead(all[entrant.index], other.index)
                                                  : effects.lead(entrant.index, other.index);
      if (lead > needed) entrant.better_than.push_back(other.index);
    }
  }
  return ranking;
}

}  // namespace crewpilot::selfplay
