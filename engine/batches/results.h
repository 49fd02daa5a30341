// `report` and `merge`: the commands that read results files.
#pragma once

#include "engine/context.h"
#include "review/report/report.h"
#include "selfplay/results/results_file.h"

namespace crewpilot::engine {

// Whether the value of --html names a file.
inline bool is_page_file(const std::string& html) { return !html.empty() && html != "-"; }
// A page replaces no file but an earlier page: `report --html *.jsonl` must not write over the first of them.
Result<void> check_page_replaceable(const std::string& path);

// Whether writing to either would reach the same file.
bool is_same_file(const std::string& first, const std::string& second);

// Fills in Report::map_paths. `named` is as --map was given.
void find_map_paths(review::Report& report, const std::string& named);

struct ReportOptions {
  std::vector<std::string> files;
  std::string game, map;
  std::string html;      // A file for the page; or "-" to have it only in the result.
  std::string database;  // A file for it, or empty for none.
};
struct ReportResult {
  review::Report report;
  std::string page;  // Empty unless it was asked for.
};
Result<ReportResult> report(const Context& context, const ReportOptions& options);

struct MergeOptions {
  std::vector<std::string> files;
  std::string output, game;
};
Result<selfplay::Merged> merge(const Context& context, const MergeOptions& options);

}  // namespace crewpilot::engine
