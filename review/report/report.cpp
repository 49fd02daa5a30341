#include "review/report/report.h"

#include "review/report/tables.h"
#include "selfplay/setup.h"

namespace crewpilot::review {

Result<Report> read_report(const GameList& games, const std::vector<std::string>& paths, const Notify& warn,
                           const GameDefinition* only) {
  Report report;
  std::map<std::pair<std::string_view, std::string>, std::size_t> places;  // By game and setup id.
  selfplay::DistinctGames distinct(games, warn, only);
  const Result<void> read = distinct.read(paths, [&](const selfplay::StoredGame& game) {
    const auto [place, is_new] =
        places.emplace(std::pair(game.record.definition->name, game.record.setup.id), report.setups.size());
    if (is_new) report.setups.emplace_back(*game.record.definition);
    report.setups[place->second].add(game.record);
    return Result<void>{};
  });
  if (!read) return error_of(read);
  report.repeats = distinct.repeats();
  return report;
}

std::string report_text(const Report& report) {
  std::vector<Rows> tables;
  for (const selfplay::Summary& summary : report.setups) {
    tables.push_back(overview_rows(summary));
    if (!summary.standings.empty()) tables.push_back(standing_rows(summary));
  }
  if (report.repeats > 0) tables.push_back({{"repeats", fmt::format("{} left out", report.repeats)}});
  return aligned(tables);
}

std::map<std::string, SharedMap> maps_by_id(const std::vector<SharedMap>& maps) {
  std::map<std::string, SharedMap> by_id;
  for (const SharedMap& map : maps) by_id.emplace(selfplay::id_of(map->source), map);
  return by_id;
}

}  // namespace crewpilot::review
