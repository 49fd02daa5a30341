// Sorts out what `report` is given: our results files, a league's replays and results, and folders of those.
#pragma once

#include "engine/context.h"

namespace crewpilot::engine {

struct ReportInputs {
  std::vector<std::string> results_files;
  std::vector<std::string> lines;  // One for each of the league's files.
};

// A bad file is an error if it was named, and only a warning if it was found in a folder. `map` and `game`
// are from the flags, and `game` may be null.
Result<ReportInputs> gather_report_inputs(const Context& context, const std::vector<std::string>& paths,
                                          const std::string& map, const GameDefinition* game);

}  // namespace crewpilot::engine
