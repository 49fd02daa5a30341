#include "engine/batches/results.h"

#include <fstream>
#include <set>

#include "base/digest.h"
#include "engine/replays/report_inputs.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::engine {
namespace {

// The named map or our own ship, and any cached one that a setup was played on.
Result<std::vector<SharedMap>> maps_under_heat(const review::Report& report, const std::string& named) {
  std::vector<SharedMap> maps;
  // A game that sends its players the map has files of its own, and no packs.
  std::set<const GameDefinition*> games;
  for (const selfplay::Summary& summary : report.setups) {
    const GameDefinition& game = *summary.game;
    if (!game.has_maps || game.bots_need_maps || !games.insert(&game).second) continue;
    const Result<Scenario> scenario = game.load_scenario("{}", named, [](const std::string&) {});
    if (scenario) maps.push_back(scenario->map);
    if (!scenario && report.setups.size() == 1) return error_of(scenario);
  }
  const Result<SharedMap> first = load_bot_map(named);
  if (!first && maps.empty()) return error_of(first);
  if (first) maps.push_back(*first);
  for (const std::filesystem::path& pack : MapCache::of_user().packs()) {
    const std::string id = hex_digest(pack.stem().string());
    if (std::ranges::none_of(report.setups, [&](const auto& summary) { return summary.setup.map_id == id; }))
      continue;
    if (const Result<SharedMap> map = load_map(pack.string(), MapCache())) maps.push_back(*map);
  }
  return maps;
}

Result<std::string> make_page(const Context& context, const review::Report& report,
                              const ReportOptions& options) {
  const auto maps = maps_under_heat(report, options.map);
  if (!maps) return error_of(maps);
  const std::map<std::string, SharedMap> by_id = review::maps_by_id(*maps);
  std::set<std::string> missing;
  for (const selfplay::Summary& summary : report.setups) {
    if (!summary.has_heat() || summary.setup.map_id.empty() || by_id.contains(summary.setup.map_id) ||
        !missing.insert(summary.setup.map_id).second)
      continue;
    context.warn(
        fmt::format("the heat of setup {} has no map under it; give --map the one that it was played on",
                    printable(summary.setup.id)));
  }
  return report_page(report, *maps);
}

}  // namespace

Result<void> check_page_replaceable(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored)) return {};
  std::string start(1024, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  if (start.find(fmt::format("<title>{}</title>", review::kReportTitle)) != std::string::npos) return {};
  return bad_input("{}: it exists, and is not an earlier page; give --html another name", path);
}

Result<ReportResult> report(const Context& context, const ReportOptions& options) {
  const bool writes_page = is_page_file(options.html);
  if (const Result<void> free = check_page_replaceable(options.html); !free && writes_page)
    return error_of(free);
  Result<review::Report> read = context.only_game(options.game).and_then([&](const GameDefinition* only) {
    return gather_report_inputs(context, options.files, options.map, only)
        .and_then([&](const ReportInputs& inputs) {
          return review::read_report(context.games, inputs.results_files, context.warn, only, inputs.lines);
        });
  });
  if (!read) return error_of(read);
  Result<std::string> page = options.html.empty() ? "" : make_page(context, *read, options);
  if (!page) return error_of(page);
  return (writes_page ? replace_file(options.html, *page) : Result<void>()).map([&] {
    return ReportResult{*std::move(read), *std::move(page)};
  });
}

Result<selfplay::Merged> merge(const Context& context, const MergeOptions& options) {
  return context.only_game(options.game).and_then([&](const GameDefinition* only) {
    return selfplay::merge_results(context.games, options.files, options.output, context.warn, only);
  });
}

}  // namespace crewpilot::engine
