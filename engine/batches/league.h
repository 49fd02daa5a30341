// `league`: ranks named entrants, from games in which each has one seat.
#pragma once

#include "engine/batches/series.h"

namespace crewpilot::engine {

struct LeagueOptions : SeriesOptions {
  LeagueOptions() { games = 100; }

  std::vector<std::string> entrants;  // Each is "NAME=POLICY".
  std::string filler = "default", role = "both";
  std::string html;  // A file for the page; or "-" to have it only in the result.
};

// `on_result` is called once the games are played, and before the page is written. The page is empty unless
// it was asked for.
Result<void> run_league(
    const Context& context, const LeagueOptions& options,
    const std::function<Result<void>(const review::Report&, const std::string& page)>& on_result);
// As plan_series().
Result<SeriesPlan> plan_league(const Context& context, const LeagueOptions& options);

}  // namespace crewpilot::engine
