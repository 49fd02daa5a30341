#include "review/report/report.h"

#include "base/files.h"
#include "review/report/breakdowns.h"
#include "review/report/finding_words.h"
#include "review/report/league_tables.h"
#include "review/report/watch_list.h"

namespace crewpilot::review {
namespace {

std::string findings_text(const selfplay::Summary& summary) {
  std::string text;
  int number = 0;
  for (const selfplay::Finding& finding : leading_findings(summary)) {
    const FindingWords words = words_of(*summary.game, finding);
    text += fmt::format("{}. {}.\n   {} {}\n   {}{}{}\n", ++number, words.headline, words.cost, words.basis,
                        words.contrast, words.caution.empty() ? "" : " ", words.caution);
  }
  return text.empty() ? "" : fmt::format("What cost the most games\n{}\n", text);
}

std::string tables_text(const selfplay::Summary& summary) {
  std::vector<Rows> tables = {overview_rows(summary)};
  if (summary.is_league()) {
    std::ranges::move(league_tables(summary, rank_entrants(summary.league)), std::back_inserter(tables));
  } else if (!summary.standings.empty()) {
    tables.push_back(standing_rows(summary));
  }
  return aligned(tables);
}

std::string watch_text(const Report& report, const selfplay::Summary& summary) {
  std::string text;
  for (const WatchedGame& game : games_to_watch(report, summary)) {
    text += fmt::format("\n  {}. {}", game.title, game.moment);
    for (const std::string& command : game.commands) text += "\n    " + command;
    if (!game.note.empty()) text += fmt::format("\n    # {}", game.note);
  }
  return text.empty() ? "" : "\n\nGames to watch" + text;
}

std::string profiles_text(const selfplay::Summary& summary) {
  std::vector<Rows> tables;
  if (const std::string note = coverage_note(summary); !note.empty()) tables.push_back({{note}});
  for (const ProfileSheet& sheet : profile_sheets(summary)) {
    Rows& rows = tables.emplace_back();
    for (const Breakdown& part : sheet.parts) {
      std::vector<std::string> items;
      items.reserve(part.bars.size());
      for (const Breakdown::Bar& bar : part.bars)
        items.push_back(fmt::format("{}: {}", bar.label, bar.value));
      if (!part.note.empty()) rows.push_back({"  " + part.title, part.note});
      if (!items.empty())
        rows.push_back(
            {part.note.empty() ? "  " + part.title : "", fmt::format("{}", fmt::join(items, "; "))});
    }
    rows.insert(rows.begin(),
                {fmt::format("{} as {}: {}", sheet.player, summary.game->role(sheet.role), sheet.record)});
  }
  return tables.empty() ? "" : "\n\n" + aligned(tables);
}

std::string text_of(const Report& report, bool is_full) {
  std::string text;
  for (const selfplay::Summary& summary : report.setups) {
    text += (text.empty() ? "" : "\n\n") + findings_text(summary) + tables_text(summary);
    if (is_full) text += watch_text(report, summary) + profiles_text(summary);
  }
  if (report.repeats > 0) text += fmt::format("\n\nrepeats  {} left out", report.repeats);
  return text;
}

}  // namespace

Result<Report> read_report(const GameList& games, const std::vector<std::string>& paths, const Notify& warn,
                           const GameDefinition* only, const std::vector<std::string>& lines,
                           const selfplay::OnStoredGame& on_game) {
  Report report;
  std::map<std::pair<std::string_view, std::string>, std::size_t> places;  // By game and setup id.
  selfplay::DistinctGames distinct(games, warn, only);
  const auto add = [&](const selfplay::StoredGame& game) {
    const auto [place, is_new] =
        places.emplace(std::pair(game.record.definition->name, game.record.setup.id), report.setups.size());
    if (is_new) report.setups.emplace_back(*game.record.definition);
    report.setups[place->second].add(game.record);
    return on_game ? on_game(game) : Result<void>{};
  };
  if (const Result<void> read = distinct.read(paths, add, lines); !read) return error_of(read);
  report.repeats = distinct.repeats();
  return report;
}

std::string summary_text(const Report& report) { return text_of(report, false); }

std::string report_text(const Report& report) { return text_of(report, true); }

std::map<std::string, SharedMap> maps_by_id(const std::vector<SharedMap>& maps) {
  std::map<std::string, SharedMap> by_id;
  for (const SharedMap& map : maps) by_id.emplace(selfplay::id_of(map->source), map);
  return by_id;
}

std::string comparison_text(const selfplay::Comparison& comparison) {
  const selfplay::ComparisonPlan& plan = comparison.plan();
  Rows head = {{"A", plan.sides[0].label},
               {"B", plan.sides[1].label},
               {plan.one_seat ? "one seat among" : "a team against", plan.field.teams[0].label},
               {"error rate", fmt::format("{:g}%, for all of the verdicts together", 100 * plan.test.alpha)}};
  const std::array<std::string, 4> verdicts = {"undecided", "A is better", "B is better",
                                               fmt::format("within {:g} points", plan.test.margin)};
  Rows table = {{"role", "pairs", "measure", "A", "B", "A - B", "verdict"}};
  Rows faults;
  const GameDefinition& game = plan.field.game();
  for (const selfplay::RoleComparison& role : comparison.roles()) {
    const std::string name(game.role(role.role));
    const auto add = [&](const char* title, const selfplay::Measure& m, Unit unit) {
      table.push_back({name, std::to_string(role.test.pairs), title, with_interval(m.a.estimate(), unit),
                       with_interval(m.b.estimate(), unit),
                       with_interval(m.difference.estimate(), unit, true),
                       verdicts[static_cast<int>(m.verdict())]});
    };
    add("win rate", role.test.win_rate, Unit::kRate);
    if (game.results.has_points) add("score", role.test.score, Unit::kPoints);
    if (role.crashed_pairs + role.late_frames[0] + role.late_frames[1] == 0) continue;
    faults.push_back(
        {name,
         fmt::format("{} more pairs are left out for a crash; crashes: A {}, B {}; late frames: A {}, B {}",
                     role.crashed_pairs, role.crashes[0], role.crashes[1], role.late_frames[0],
                     role.late_frames[1])});
  }
  return aligned({head, table, faults});
}

}  // namespace crewpilot::review
