// Games and made-up ticks, recorded for tests.
#pragma once

#include <filesystem>

#include "arena/among_them/game.h"
#include "review/seat_log.h"
#include "selfplay/game_runner.h"

namespace crewpilot::test {

// A game of about half a minute that still has tasks, kills and meetings.
inline constexpr const char* kShortGame =
    R"({"startWaitTicks": 5, "roleRevealTicks": 10, "tasksPerPlayer": 3, "killCooldownTicks": 60,
        "voteResultTicks": 10, "maxTicks": 700})";

struct RecordedGame {
  std::vector<review::SeatLog> seat_logs;  // By slot.
  std::vector<among_them::Score> scores;
  among_them::Tally tally;
};
// Self-play on our own ship, into memory, with the truth. `slots` is how many of the first seats are
// recorded.
RecordedGame record_game(std::uint64_t seed, int slots = 8, const selfplay::LinkSettings& link = {});

// Tick `number` of an endless made-up game, in which a noisy picture scrolls.
record::Entry made_up_entry(int number);
// Returns the log's path.
std::filesystem::path write_made_up_log(const std::filesystem::path& folder, int frames);

}  // namespace crewpilot::test
