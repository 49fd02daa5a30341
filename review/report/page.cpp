// The page of report.h.
#include <set>

#include "review/html.h"
#include "review/report/league_tables.h"
#include "review/report/plots.h"
#include "review/report/report.h"

namespace crewpilot::review {
namespace {

constexpr std::string_view kReportStyle = R"(
table { margin: 1rem 0; }
td { white-space: pre; }
td:last-child { white-space: normal; overflow-wrap: anywhere; }
.facts td { padding-block: 0; border: 0; }
.wide { overflow-x: auto; }
.wide th, .wide td { padding-inline: .5rem; }
.matrix td, .matrix td:last-child { white-space: pre; text-align: right; }
.matrix tr:first-child th { text-align: right; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(380px, 1fr)); gap: 0 2rem; }
.heat { background: #000 0 0 / 100% 100%; }
.heat img { display: block; width: 100%; mix-blend-mode: screen; }
)";

std::string html_table(const Rows& rows, bool has_heading) {
  std::string html = has_heading ? "<table>" : R"(<table class="facts">)";
  for (const auto& row : rows) {
    const char* tag = has_heading && &row == &rows.front() ? "th" : "td";
    html += "<tr>";
    for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

std::string figure(std::string_view content, std::string_view caption) {
  return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", content, caption);
}

std::string league_html(const selfplay::Summary& summary, const selfplay::Ranking& ranking) {
  std::string html;
  for (const Rows& rows : league_tables(summary, ranking)) html += html_table(rows, true);
  for (const auto& [kind, other] : {std::pair{&selfplay::Meetings::with, "a team-mate"},
                                    std::pair{&selfplay::Meetings::against, "an opponent"}}) {
    const std::string matrix = meetings_matrix(summary.league, ranking, kind);
    if (matrix.empty()) continue;
    html += figure(matrix, fmt::format("Each row's win rate with the column as {}. Blue is above the table's "
                                       "average, and orange below. Point at a cell for its 95% interval.",
                                       other));
  }
  return fmt::format(R"(<div class="wide">{}</div>)", html);
}

// In each role: each entrant of a league, or else each policy.
std::vector<PlottedRate> rates_of(const selfplay::Summary& summary, const selfplay::Ranking& ranking) {
  std::vector<PlottedRate> rates;
  for (const Side role : kTeams) {
    for (const selfplay::RankedEntrant& ranked : ranking.entrants) {
      const selfplay::EntrantTally& entrant = summary.league.entrants()[ranked.index];
      const selfplay::Estimate rate = entrant.roles[role.index].win_rate();
      if (rate.mean) rates.push_back({role, entrant.name, rate});
    }
  }
  if (summary.is_league()) return rates;
  for (const auto& [who, standing] : summary.standings)
    rates.push_back({who.first, who.second, standing.win_rate()});
  return rates;
}

// `ground` is the CSS class that holds the map's picture.
std::string heat_figures(const selfplay::Summary& summary, std::string_view ground) {
  const std::array<const char*, 3> captions = {"Routes: where the living were moving, once a second",
                                               summary.game->results.marked_heat.text,
                                               "Stalls: where a bot had to work itself free"};
  std::string html;
  for (std::size_t layer = 0; summary.has_heat() && layer < summary.heat.size(); ++layer) {
    std::int64_t total = 0;
    std::uint32_t most = 0;
    for (const selfplay::HotSquare& square : summary.heat[layer]) {
      total += square.count;
      most = std::max(most, square.count);
    }
    html += figure(fmt::format(R"(<div class="heat {}"><img alt="Heat map of {}" src="{}"></div>)", ground,
                               selfplay::layer_name(*summary.game, layer),
                               png_url(heat_png(summary.heat[layer], most, summary.grid))),
                   fmt::format("{}. {} in all; from purple for few to yellow for {} in a square.",
                               captions[layer], total, most));
  }
  return html;
}

}  // namespace

std::string report_page(const Report& report, const std::vector<SharedMap>& maps) {
  std::string style(kReportStyle);
  std::string body;
  std::set<std::string> grounds;  // Setups on one map share its picture.
  const std::map<std::string, SharedMap> by_id = maps_by_id(maps);
  int number = 0;
  for (const selfplay::Summary& summary : report.setups) {
    const auto found = by_id.find(summary.setup.map_id);
    const SharedMap map = summary.has_heat() && found != by_id.end() ? found->second : nullptr;
    const std::string ground = map ? "map-" + summary.setup.map_id : "";
    if (map && grounds.insert(ground).second) {
      style += fmt::format(".{} {{ background-image: url({}); }}\n", ground,
                           png_url(ground_png(*map, summary.grid)));
    }
    if (report.setups.size() > 1)
      body += fmt::format("<h2>Setup {} of {}</h2>\n", ++number, report.setups.size());
    const selfplay::Ranking ranking = rank_entrants(summary.league);
    body += html_table(overview_rows(summary), false);
    body += summary.is_league() ? league_html(summary, ranking) : html_table(standing_rows(summary), true);
    if (summary.games == 0) continue;
    body += fmt::format(
        R"(<div class="plots">{}{}{}</div>)",
        figure(win_rate_plot(*summary.game, rates_of(summary, ranking)), "Win rates, with 95% intervals."),
        summary.lengths.empty()
            ? ""
            : figure(length_plot(summary), "Games by their length, in seconds of 24 ticks, and who won."),
        heat_figures(summary, ground));
  }
  return html_page(kReportTitle, std::move(body), style);
}

}  // namespace crewpilot::review
