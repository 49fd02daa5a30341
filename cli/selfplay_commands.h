// The commands that play games with no server and weigh their results, and what the first two share.
#pragma once

#include "cli/arena_setup.h"
#include "selfplay/batch.h"

namespace crewpilot::cli {

Command selfplay_command();
Command compare_command();
Command report_command();
Command merge_command();
Command policy_command();

struct BatchOptions {
  ArenaOptions arena;
  std::uint64_t seed = 0, bot_seed = 0;
  bool seed_given = false, json = false;
  std::string bot_map;
  selfplay::LinkSettings link;
  int jobs = 0;  // 0: one a core.

  [[nodiscard]] std::uint64_t first_seed(const selfplay::Venue& venue) const {
    return seed_given ? seed : venue.seed();
  }
  // `own`, and then the options for these.
  std::vector<Option> with(std::vector<Option> own);
};

// With no contestants yet.
Result<selfplay::Setup> load_setup(const BatchOptions& options);

// Gives the warnings and refusals that run_batch() would. It writes nothing, and starts no other program.
Result<void> check_batch(const selfplay::Batch& batch, const BatchOptions& options);

// Plays it with a progress bar and the results file. After SIGINT or SIGTERM it fails, saying what was kept.
Result<void> run_batch(selfplay::Batch batch, const BatchOptions& options, bool may_stop_early);

}  // namespace crewpilot::cli
