#include "engine/batches/results.h"

#include <fstream>
#include <set>

#include "base/digest.h"
#include "engine/replays/report_inputs.h"
#include "nav/baking/map_loader.h"
#include "net/stop_deadline.h"
#include "review/report/database.h"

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
        report.logged_maps.contains(summary.setup.map_id) || !missing.insert(summary.setup.map_id).second)
      continue;
    context.warn(
        fmt::format("the heat of setup {} has no map under it; give --map the one that it was played on",
                    printable(summary.setup.id)));
  }
  return report_page(report, *maps);
}

// `database` may be null.
Result<review::Report> read_inputs(const Context& context, const ReportOptions& options,
                                   review::GamesDatabase* database) {
  const Result<const GameDefinition*> only = context.only_game(options.game);
  if (!only) return error_of(only);
  Result<ReportInputs> inputs = gather_report_inputs(context, options.files, options.map, *only);
  if (!inputs) return error_of(inputs);
  std::int64_t games = 0;
  const auto on_game = [&](const selfplay::StoredGame& game) {
    constexpr int kGamesPerWord = 2000;
    if (++games % kGamesPerWord == 0) context.progress(fmt::format("read {} games", games));
    if (database == nullptr) return Result<void>();
    const auto files = inputs->files.find(game.record.key());
    return database->add(game.record, files != inputs->files.end() ? files->second : review::GameFiles());
  };
  Result<review::Report> report =
      review::read_report(context.games, inputs->results_files, context.warn, *only, inputs->lines, on_game);
  if (!report) return report;
  report->files = std::move(inputs->files);
  report->logged_maps = std::move(inputs->maps);
  report->replay_map = options.map;
  find_map_paths(*report, options.map);
  return report;
}

// Before the games are read, which may take minutes.
Result<void> check_outputs(const ReportOptions& options) {
  if (options.database == "-")
    return bad_input("--database: a database cannot be printed; give the name of a file");
  if (!is_page_file(options.html)) return {};
  if (!options.database.empty() && is_same_file(options.html, options.database))
    return bad_input("{}: --database has that file; give --html another name", options.html);
  return check_page_replaceable(options.html).and_then([&] { return check_writable(options.html); });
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

bool is_same_file(const std::string& first, const std::string& second) {
  const auto place_of = [](const std::string& path) {
    std::error_code ignored;
    return weakly_canonical(absolute(link_target(path), ignored), ignored);
  };
  return place_of(first) == place_of(second);
}

void find_map_paths(review::Report& report, const std::string& named) {
  std::set<std::pair<const GameDefinition*, std::string>> tried;
  for (const selfplay::Summary& summary : report.setups) {
    const std::string& id = summary.setup.map_id;
    // Only self-play, which names its build, is played again.
    if (id.empty() || summary.profiles.games == 0 ||
        summary.setup.json.find(R"("build":)") == std::string::npos)
      continue;
    for (const std::string& path : {named, std::string()}) {
      // A pipe cannot be read again.
      std::error_code ignored;
      if (report.map_paths.contains(id) || std::filesystem::is_other(path, ignored) ||
          !tried.emplace(summary.game, path).second)
        continue;
      const Result<Scenario> scenario = summary.game->load_scenario("{}", path, [](const std::string&) {});
      if (scenario && scenario->map) report.map_paths.emplace(selfplay::id_of(scenario->map->source), path);
    }
    if (report.map_paths.contains(id) || !summary.game->bots_need_maps) continue;
    for (const std::filesystem::path& pack : MapCache::of_user().packs()) {
      if (hex_digest(pack.stem().string()) == id) report.map_paths.emplace(id, pack.string());
    }
  }
}

Result<ReportResult> report(const Context& context, const ReportOptions& options) {
  if (const Result<void> free = check_outputs(options); !free) return error_of(free);
  std::optional<net::StopDeadline> interruption;
  if (!options.database.empty()) {
    interruption.emplace(std::chrono::milliseconds(), [&] {
      record::Draft::abandon_all();
      context.progress("crewpilot: interrupted; the database has been left as it was");
      std::_Exit(1);
    });
  }
  const auto database = options.database.empty() ? nullptr : review::GamesDatabase::create(options.database);
  if (!database) return error_of(database);
  Result<review::Report> read = read_inputs(context, options, database->get());
  if (!read) return error_of(read);
  Result<std::string> page = options.html.empty() ? "" : make_page(context, *read, options);
  if (!page) return error_of(page);
  return (*database ? (*database)->publish() : Result<void>())
      .and_then(
          [&] { return is_page_file(options.html) ? replace_file(options.html, *page) : Result<void>(); })
      .map([&] {
        return ReportResult{*std::move(read), *std::move(page)};
      });
}

Result<selfplay::Merged> merge(const Context& context, const MergeOptions& options) {
  return context.only_game(options.game).and_then([&](const GameDefinition* only) {
    return selfplay::merge_results(context.games, options.files, options.output, context.warn, only);
  });
}

}  // namespace crewpilot::engine
