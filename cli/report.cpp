#include "review/report/report.h"

#include <fstream>
#include <set>

#include "base/digest.h"
#include "base/files.h"
#include "cli/selfplay_commands.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::cli {
namespace {

struct ReportOptions {
  std::vector<std::string> files;
  std::string html, map, game;
  bool json = false;
};

// `report --html *.jsonl` must not write over the first of them.
Result<void> check_replaceable(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored)) return {};
  std::string start(1024, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  if (start.find(fmt::format("<title>{}</title>", review::kReportTitle)) != std::string::npos) return {};
  return bad_input("{}: it exists, and is not an earlier page; give --html another name", path);
}

// The named map or our own ship, and any cached one that a setup was played on.
Result<std::vector<SharedMap>> maps_for(const review::Report& report, const std::string& named) {
  const Result<SharedMap> first = load_bot_map(named);
  if (!first) return error_of(first);
  std::vector maps{*first};
  for (const std::filesystem::path& pack : MapCache::of_user().packs()) {
    const std::string id = selfplay::hex_digest(pack.stem().string());
    if (std::ranges::none_of(report.setups, [&](const auto& summary) { return summary.setup.map_id == id; }))
      continue;
    if (const Result<SharedMap> map = load_map(pack.string(), MapCache())) maps.push_back(*map);
  }
  return maps;
}

Result<std::string> make_page(const review::Report& report, const ReportOptions& options) {
  const auto maps = maps_for(report, options.map);
  if (!maps) return error_of(maps);
  const std::map<std::string, SharedMap> by_id = review::maps_by_id(*maps);
  std::set<std::string> missing;
  for (const selfplay::Summary& summary : report.setups) {
    if (!summary.has_heat() || summary.setup.map_id.empty() || by_id.contains(summary.setup.map_id) ||
        !missing.insert(summary.setup.map_id).second)
      continue;
    warn(fmt::format("the heat of setup {} has no map under it; give --map the one that it was played on",
                     printable(summary.setup.id)));
  }
  return report_page(report, *maps);
}

Result<void> run(const ReportOptions& options) {
  const bool prints_page = options.html == "-";
  if (prints_page && options.json) return bad_input("--json and --html - both take the output; drop one");
  if (Result<void> free = check_replaceable(options.html); !free && !prints_page) return free;
  const Result<review::Report> report =
      review::read_report(options.files, warn, arena::kind_named(options.game));
  if (!report) return error_of(report);
  if (!options.html.empty()) {
    const Result<std::string> page = make_page(*report, options);
    if (!page) return error_of(page);
    if (prints_page) return print(*page);
    if (Result<void> written = replace_file(options.html, *page); !written) return written;
  }
  return print(options.json ? report_json(*report) : report_text(*report));
}

}  // namespace

Command report_command() {
  const auto state = std::make_shared<ReportOptions>();
  ReportOptions& o = *state;
  return {
      .name = "report",
      .summary = "Sums up results files: as a table, as JSON, or as a page with plots",
      .example = "crewpilot report games.jsonl --html games.html",
      .options =
          {
              {"FILE", &o.files, "Files that --results has written", true},
              {"--game", &o.game, "Take only the games of among-them or of persephone (default: all)"},
              {"--json", &o.json, "Print JSON instead of a table"},
              {"--html", &o.html, "Also write a self-contained page to this file; - prints only the page"},
              {"--map", &o.map, "The map to draw under the page's heat (default: from the cache)"},
          },
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
