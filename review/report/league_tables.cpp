#include "review/report/league_tables.h"

#include "base/files.h"
#include "review/html.h"

namespace crewpilot::review {
namespace {

using selfplay::EntrantTally;
using selfplay::RankedEntrant;
using selfplay::Ranking;

void drop_column(Rows& rows, std::string_view heading) {
  const auto column = std::ranges::find(rows.front(), heading) - rows.front().begin();
  for (std::vector<std::string>& row : rows) row.erase(row.begin() + column);
}

Rows ranking_rows(const selfplay::Summary& summary, const Ranking& ranking) {
  Rows rows = {{"rank", "entrant", "games", "win rate (95%)", "over par", "score (95%)", "effect (95%)",
                "crashes", "late frames", "missed votes"}};
  for (const RankedEntrant& ranked : ranking.entrants) {
    const EntrantTally& e = summary.league.entrants()[ranked.index];
    rows.push_back({ranked.over_par ? std::to_string(rows.size()) : "-", e.name,
                    std::to_string(e.overall.games), with_interval(e.overall.win_rate(), Unit::kRate),
                    with_interval({ranked.over_par}, Unit::kRate, true),
                    with_interval(e.overall.score.estimate(), Unit::kPoints),
                    with_interval(ranked.effect, Unit::kLogOdds, true), std::to_string(e.crashes),
                    std::to_string(e.late_frames), std::to_string(e.missed_votes)});
  }
  if (!summary.game->results.has_points) drop_column(rows, "score (95%)");
  if (!summary.game->results.has_votes) drop_column(rows, "missed votes");
  if (summary.total(&selfplay::Standing::late_frames) == 0) drop_column(rows, "late frames");
  return rows;
}

Rows role_rows(const selfplay::Summary& summary, const Ranking& ranking) {
  Rows rows = {{"role", "entrant", "games", "win rate (95%)", "score (95%)"}};
  for (const Side role : kTeams) {
    for (const RankedEntrant& ranked : ranking.entrants) {
      const EntrantTally& entrant = summary.league.entrants()[ranked.index];
      const selfplay::Performance& p = entrant.roles[role.index];
      if (p.games == 0) continue;
      rows.push_back({summary.game->role(role), entrant.name, std::to_string(p.games),
                      with_interval(p.win_rate(), Unit::kRate),
                      with_interval(p.score.estimate(), Unit::kPoints)});
    }
  }
  if (!summary.game->results.has_points) drop_column(rows, "score (95%)");
  return rows;
}

Rows verdict_rows(const std::vector<EntrantTally>& all, const Ranking& ranking) {
  if (std::ssize(all) > selfplay::kMostEntrants)
    return {{"differences beyond chance"}, {"there are too many entrants to test them"}};
  const std::size_t pairs = all.size() * (all.size() - 1) / 2;
  Rows rows = {{fmt::format("differences in {} beyond chance, at an error rate of {:g}%{}",
                            ranking.always_together ? "score" : "effect", 100 * selfplay::kLeagueErrorRate,
                            pairs > 1 ? fmt::format(" for all {} pairs together", pairs) : "")}};
  for (const RankedEntrant& ranked : ranking.entrants) {
    std::vector<std::string_view> names;
    names.reserve(ranked.better_than.size());
    for (const int other : ranked.better_than) names.emplace_back(all[other].name);
    if (!names.empty())
      rows.push_back({fmt::format("{} is better than {}", all[ranked.index].name, fmt::join(names, ", "))});
  }
  if (rows.size() == 1) rows.push_back({"none in these games"});
  return rows;
}

// Blue above `usual` and orange below it, which stay apart for the colour-blind.
std::string matrix_cell(const selfplay::WinCount& count, double usual) {
  constexpr double kDeepestShade = 0.6;
  const selfplay::Estimate rate = count.win_rate();
  if (!rate.mean) return "<td>-</td>";
  return fmt::format(
      R"html(<td style="background: rgb({} / {:.2f})" title="{}">{:.0f}% <small>of {}</small></td>)html",
      *rate.mean > usual ? "0 114 178" : "213 94 0",
      std::min(2 * std::abs(*rate.mean - usual), kDeepestShade), with_interval(rate, Unit::kRate),
      100 * *rate.mean, count.games);
}

}  // namespace

std::vector<Rows> league_tables(const selfplay::Summary& summary, const Ranking& ranking) {
  std::vector<Rows> tables;
  tables.push_back(ranking_rows(summary, ranking));
  if (summary.games == 0) return tables;
  tables.push_back(role_rows(summary, ranking));
  tables.push_back(verdict_rows(summary.league.entrants(), ranking));
  return tables;
}

std::string meetings_matrix(const selfplay::LeagueTally& tally, const Ranking& ranking,
                            selfplay::WinCount selfplay::Meetings::*kind) {
  const std::vector<EntrantTally>& all = tally.entrants();
  selfplay::WinCount pooled;
  for (const EntrantTally& entrant : all) {
    for (const auto& entry : entrant.meetings) {
      pooled.games += (entry.second.*kind).games;
      pooled.wins += (entry.second.*kind).wins;
    }
  }
  if (pooled.games == 0 || std::ssize(all) > selfplay::kMostEntrants) return "";
  const double usual = *pooled.win_rate().mean;
  const auto heading = [&](const RankedEntrant& ranked) {
    return fmt::format("<th>{}</th>", escaped(printable(all[ranked.index].name)));
  };
  std::string html = R"(<table class="matrix"><tr><th></th>)";
  for (const RankedEntrant& column : ranking.entrants) html += heading(column);
  for (const RankedEntrant& row : ranking.entrants) {
    html += "</tr>\n<tr>" + heading(row);
    const std::map<int, selfplay::Meetings>& meetings = all[row.index].meetings;
    for (const RankedEntrant& column : ranking.entrants) {
      const auto met = meetings.find(column.index);
      html += matrix_cell(met == meetings.end() ? selfplay::WinCount{} : met->second.*kind, usual);
    }
  }
  return html + "</tr></table>\n";
}

}  // namespace crewpilot::review
