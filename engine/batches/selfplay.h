// `selfplay`: plays whole games with no server.
#pragma once

#include "engine/batches/batch_run.h"
#include "review/report/report.h"

namespace crewpilot::engine {

struct SelfplayOptions {
  BatchOptions batch;
  int games = 1;
  std::string policy = "default", shard = "1/1";
  std::map<std::string, std::string> teams;  // The policy of one team alone, by the team's name.
  std::vector<std::string> seats;            // Each is "N=POLICY".
  std::string record, learn;
};

// `on_report` is called once the games are played. Only saving what was learned can fail after that.
Result<void> run_selfplay(const Context& context, SelfplayOptions options,
                          const std::function<Result<void>(const review::Report&)>& on_report);

struct SelfplayPlan {
  std::string setup_id;
  std::int64_t games = 0;
};
// For --dry-run: checks all that can be checked without playing the games.
Result<SelfplayPlan> plan_selfplay(const Context& context, SelfplayOptions options);

}  // namespace crewpilot::engine
