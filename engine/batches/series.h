// What `selfplay` and `league` share: playing one setup over a run of seeds, and summing up its games.
#pragma once

#include "engine/batches/batch_run.h"
#include "review/report/report.h"

namespace crewpilot::engine {

struct SeriesOptions {
  BatchOptions batch;
  int games = 1;
  std::string shard = "1/1";
  std::string record, learn;
};

// Gives a setup its contestants.
using AddContestants = std::function<Result<void>(selfplay::Setup&)>;
using OnReport = std::function<Result<void>(const review::Report&)>;

// `on_report` is called once the games are played. Only saving what was learned can fail after that.
Result<void> run_series(const Context& context, SeriesOptions options, const AddContestants& add_contestants,
                        const OnReport& on_report);

struct SeriesPlan {
  std::string setup_id;
  std::int64_t games = 0;
};
// For --dry-run: checks all that can be checked without playing the games.
Result<SeriesPlan> plan_series(const Context& context, SeriesOptions options,
                               const AddContestants& add_contestants);

}  // namespace crewpilot::engine
