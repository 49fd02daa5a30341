// The page of report.h.
#include "review/html.h"
#include "review/report/breakdowns.h"
#include "review/report/finding_words.h"
#include "review/report/heat_maps.h"
#include "review/report/league_tables.h"
#include "review/report/page_style.h"
#include "review/report/plots.h"
#include "review/report/report.h"
#include "review/report/watch_list.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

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

std::string figure(std::string_view content, std::string_view caption, std::string_view classes = "card") {
  return fmt::format(R"(<figure class="{}">{}<figcaption>{}</figcaption></figure>)"
                     "\n",
                     classes, content, caption);
}

std::string league_html(const selfplay::Summary& summary, const selfplay::Ranking& ranking) {
  std::string html;
  for (const Rows& rows : league_tables(summary, ranking)) html += html_table(rows, true);
  for (const auto& [kind, other] : {std::pair{&selfplay::Meetings::with, "a team-mate"},
                                    std::pair{&selfplay::Meetings::against, "an opponent"}}) {
    const std::string matrix = meetings_matrix(summary.league, ranking, kind);
    if (matrix.empty()) continue;
    html += figure(matrix,
                   fmt::format("Each row's win rate with the column as {}. Blue is above the table's "
                               "average, and orange below. Point at a cell for its 95% interval.",
                               other),
                   "");
  }
  return html;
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

// `ground` is the CSS class that holds the map's picture, and `map` may be null.
std::string heat_figures(const selfplay::Summary& summary, std::string_view ground, const Map* map) {
  const std::array<const char*, 3> captions = {"Routes: where the living were moving, once a second",
                                               summary.game->results.marked_heat.text,
                                               "Stalls: where a bot had to work itself free"};
  const std::string names = map != nullptr ? room_names_svg(map->source, summary.grid) : "";
  std::string html;
  for (const selfplay::HeatLayer layer : {selfplay::kMarked, selfplay::kRoutes, selfplay::kStalls}) {
    std::int64_t total = 0;
    for (const selfplay::HotSquare& square : summary.heat[layer]) total += square.count;
    if (!summary.has_heat() || (total == 0 && layer == selfplay::kStalls)) continue;
    html += figure(
        fmt::format(R"(<div class="heat {}"><img alt="Heat map of {}" src="{}">{}</div>)", ground,
                    selfplay::layer_name(*summary.game, layer),
                    png_url(heat_png(summary.heat[layer], summary.grid, layer != selfplay::kRoutes)), names),
        fmt::format("{}. {} in all; from purple for few to yellow for most.", captions[layer], total));
  }
  return html.empty() ? "" : fmt::format(R"(<h3>Where it happened</h3><div class="cards">{}</div>)", html);
}

std::string heading_html(const selfplay::Summary& summary, std::string_view place) {
  const auto map =
      std::ranges::find_if(summary.setup.facts, [](const auto& fact) { return fact.first == "map"; });
  return fmt::format("<h2>{}: {}{}</h2>\n<p class=\"note\">{}{}</p>\n", escaped(summary.game->title),
                     counted(summary.games, "game"),
                     map == summary.setup.facts.end() ? "" : " on " + escaped(map->second), place,
                     escaped(coverage_note(summary)));
}

std::string findings_html(const selfplay::Summary& summary) {
  std::string html;
  for (const selfplay::Finding& finding : leading_findings(summary)) {
    const FindingWords words = words_of(*summary.game, finding);
    html += fmt::format(
        R"(<article class="card finding"><div class="cost">{}<b>{:.0f}</b>of {}</div>)"
        R"(<div><strong>{}</strong><p class="note">{} {} <span class="caution">{}</span></p></div></article>)"
        "\n",
        finding.stands_out ? "cost about" : "cost at most", *finding.cost.mean,
        counted(finding.profile->games, "game"), escaped(words.headline), words.basis, words.contrast,
        words.caution);
  }
  return html.empty() ? "" : "<h3>What cost the most games</h3>\n" + html;
}

std::string watch_html(const Report& report, const selfplay::Summary& summary) {
  std::string html;
  for (const WatchedGame& game : games_to_watch(report, summary)) {
    html += fmt::format(R"(<div class="card"><b>{}</b><p>{}</p>)", escaped(game.title), escaped(game.moment));
    std::vector<std::string> lines;
    std::ranges::transform(game.commands, std::back_inserter(lines), escaped);
    if (!lines.empty()) html += fmt::format("<pre>{}</pre>", fmt::join(lines, "\n"));
    html += fmt::format(R"(<p class="note">{}</p></div>)"
                        "\n",
                        escaped(game.note));
  }
  return html.empty() ? "" : fmt::format(R"(<h3>Games to watch</h3><div class="cards">{}</div>)", html);
}

std::string results_html(const selfplay::Summary& summary) {
  std::string tiles;
  for (const Side side : kOutcomes) {
    tiles += fmt::format(R"(<div class="card"><b class="role{}">{}</b>{} {}</div>)", side.index,
                         percent_of(summary.count(side), summary.games), summary.count(side),
                         side == kDraw ? "drawn" : fmt::format("won by the {}", summary.game->outcome(side)));
  }
  if (const std::optional<double> ticks = summary.ticks.estimate().mean)
    tiles += fmt::format(R"(<div class="card"><b>{}</b>on the clock, on average</div>)",
                         clock_text(static_cast<int>(*ticks)));
  const selfplay::Ranking ranking = rank_entrants(summary.league);
  std::string html = fmt::format(
      R"(<h3>Results</h3><div class="tiles">{}</div><div class="card wide">{}</div>)", tiles,
      summary.is_league() ? league_html(summary, ranking) : html_table(standing_rows(summary), true));
  if (summary.games == 0) return html;
  return html + fmt::format(R"(<div class="cards">{}{}</div>)",
                            figure(win_rate_plot(*summary.game, rates_of(summary, ranking)),
                                   "Win rates, with 95% intervals."),
                            summary.lengths.empty()
                                ? ""
                                : figure(length_plot(summary),
                                         "Games by their length, in seconds of 24 ticks, and who won."));
}

std::string breakdown_html(const Breakdown& part) {
  constexpr std::array kTones = {"", " good", " bad"};
  std::string html =
      fmt::format(R"(<div class="part"><h4>{}</h4><p>{}</p>)", escaped(part.title), escaped(part.note));
  for (const Breakdown::Bar& bar : part.bars) {
    html += fmt::format(R"(<div class="bar{}" style="--share: {:.0f}%"><span>{}</span><span>{}</span></div>)",
                        kTones[static_cast<int>(bar.tone)], 100 * bar.share, escaped(bar.label),
                        escaped(bar.value));
  }
  return html + "</div>\n";
}

// Of many, only those that a leading finding is about start open.
std::string sheets_html(const selfplay::Summary& summary) {
  constexpr std::size_t kFewSheets = 4;
  const std::vector<ProfileSheet> sheets = profile_sheets(summary);
  const std::vector<selfplay::Finding> findings = leading_findings(summary);
  std::string html;
  for (const ProfileSheet& sheet : sheets) {
    const bool is_open = sheets.size() <= kFewSheets ||
                         std::ranges::count(findings, sheet.profile, &selfplay::Finding::profile) > 0;
    html += fmt::format(
        R"(<details class="card sheet"{}><summary><b>{}</b> as <b class="role{}">{}</b> <span class="note">{}</span></summary><div class="parts">)",
        is_open ? " open" : "", escaped(sheet.player), sheet.role.index, summary.game->role(sheet.role),
        sheet.record);
    for (const Breakdown& part : sheet.parts) html += breakdown_html(part);
    html += "</div></details>\n";
  }
  return html.empty() ? "" : "<h3>How each played</h3>\n" + html;
}

}  // namespace

std::string report_page(const Report& report, const std::vector<SharedMap>& maps) {
  std::string style(kReportStyle);
  std::string body;
  std::map<std::string, std::string> grounds;  // By `map_id`. Setups on one map share its picture.
  std::map<std::string, SharedMap> by_id = maps_by_id(maps);
  by_id.insert(report.logged_maps.begin(), report.logged_maps.end());
  int number = 0;
  for (const selfplay::Summary& summary : report.setups) {
    const auto found = by_id.find(summary.setup.map_id);
    const SharedMap map = summary.has_heat() && found != by_id.end() ? found->second : nullptr;
    if (map && grounds.emplace(found->first, fmt::format("map-{}", grounds.size())).second) {
      style += fmt::format(".{} {{ background-image: url({}); }}\n", grounds[found->first],
                           png_url(ground_png(map->source, summary.grid)));
    }
    const std::string place =
        report.setups.size() > 1 ? fmt::format("Setup {} of {}. ", ++number, report.setups.size()) : "";
    body += "<section>" + heading_html(summary, place) + findings_html(summary) +
            watch_html(report, summary) + results_html(summary) +
            heat_figures(summary, map ? grounds[found->first] : "", map.get()) + sheets_html(summary);
    body += fmt::format(R"(<h3>The setup</h3><div class="card wide">{}</div></section>)"
                        "\n",
                        html_table(overview_rows(summary), false));
  }
  return html_page(kReportTitle, std::move(body), style);
}

}  // namespace crewpilot::review
