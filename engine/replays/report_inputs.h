// Sorts out what `report` is given: our results files and logs, a league's replays and results, and folders.
#pragma once

#include "engine/context.h"
#include "review/report/report.h"

namespace crewpilot::engine {

struct ReportInputs {
  std::vector<std::string> results_files;
  std::vector<std::string> lines;  // One for each of the league's files, and for each game that logs are of.
  std::map<std::string, review::GameFiles> files;  // These two are as in a Report.
  std::map<std::string, SharedMap> maps;
};

// A bad file is an error if it was named, and only a warning if it was found in a folder. `map` and `game`
// are from the flags, and `game` may be null.
Result<ReportInputs> gather_report_inputs(const Context& context, const std::vector<std::string>& paths,
                                          const std::string& map, const GameDefinition* game);

}  // namespace crewpilot::engine
