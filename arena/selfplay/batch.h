// Plays many games, on many cores.
#pragma once

#include "arena/selfplay/table.h"
#include "bot/factory.h"

namespace crewpilot::selfplay {

struct Batch {
  SharedMap map;
  among_them::Config config;  // Game k, from 0, has its seed plus k.
  BotFactory make_bot;
  int games = 1;
  int latency = 0;
  int jobs = 1;
};

// Calls on_game with each finished game and the status of its first bot, one at a time and in the order of
// their seeds, so the results do not depend on the number of jobs. An error from it ends the batch.
Result<void> play_batch(
    const Batch& batch,
    const std::function<Result<void>(const among_them::Game&, const BotStatus&)>& on_game);

struct Summary {
  int games = 0;
  std::array<int, 3> outcomes{};  // By Outcome.
  std::int64_t ticks = 0;
  int votes_timed_out = 0;
  among_them::Tally events;

  void add(const among_them::Game& game);
  [[nodiscard]] int count(among_them::Outcome outcome) const { return outcomes[static_cast<int>(outcome)]; }
};

}  // namespace crewpilot::selfplay
