// Small self-play runs, and made-up results lines.
#pragma once

#include "selfplay/batch.h"
#include "selfplay/results/summary.h"

namespace crewpilot::test {

// Two crew and an imposter. A game takes a few hundred ticks, and each side wins about half.
inline constexpr const char* kQuickGame =
    R"({"minPlayers": 3, "imposterCount": 1, "tasksPerPlayer": 2, "taskCompleteTicks": 10, "killCooldownTicks": 60,
        "startWaitTicks": 0, "roleRevealTicks": 2, "voteResultTicks": 2, "maxTicks": 900})";

// With the default policy in every seat.
selfplay::Setup setup_of(const SharedMap& map, const std::string& config,
                         const selfplay::LinkSettings& link = {});
// Of the seeds from 1. It does nothing with its games.
selfplay::Batch batch_of(const selfplay::Setup& setup, int games);
// It must give no warning.
selfplay::Summary play(const selfplay::Setup& setup, int games);

// With its newline. Slots 0 and 1 are crew, and 2 is the imposter. With no setup, it is as from `serve`.
std::string made_up_line(const std::string& setup, int seed, bool crew_wins = true, int crashes = 0);

// Empty if there is no such file.
std::string contents_of(const std::string& path);

}  // namespace crewpilot::test
