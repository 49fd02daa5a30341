// `selfplay`: plays whole games with no server.
#pragma once

#include "engine/batches/series.h"

namespace crewpilot::engine {

struct SelfplayOptions : SeriesOptions {
  std::string policy = "default";
  std::map<std::string, std::string> teams;  // The policy of one team alone, by the team's name.
  std::vector<std::string> seats;            // Each is "N=POLICY".
};

// As run_series() and plan_series().
Result<void> run_selfplay(const Context& context, const SelfplayOptions& options, const OnReport& on_report);
Result<SeriesPlan> plan_selfplay(const Context& context, const SelfplayOptions& options);

}  // namespace crewpilot::engine
