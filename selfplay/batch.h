// Plays many games, on many cores.
#pragma once

#include "selfplay/play_game.h"
#include "selfplay/results/results_file.h"

namespace crewpilot::selfplay {

struct ScheduledGame {
  int setup = 0;  // An index into the batch's.
  std::uint64_t seed = 0;
};

// Part `index` of `count`, from 1. Of a run's games it has every count-th, so parts take about equally long.
struct Shard {
  int index = 1, count = 1;

  [[nodiscard]] std::int64_t games_of(std::int64_t all) const { return (all + count - index) / count; }
  // The place in the whole run of its game `k`. Both count from 0.
  [[nodiscard]] std::int64_t place(std::int64_t k) const { return k * count + index - 1; }
};
// From "I/N".
Result<Shard> parse_shard(const std::string& text);

// No two of its callbacks run at once, except those of `hooks`.
struct Batch {
  std::vector<Setup> setups;  // No two are the same.
  std::int64_t games = 0;
  // Game k, from 0, asked for when it is about to start. With nothing, it is passed over.
  std::function<std::optional<ScheduledGame>(std::int64_t k)> scheduled;
  // Has each game in the order of k, so what it makes of them does not depend on the number of jobs. False
  // ends the batch.
  std::function<bool(const ScheduledGame&, const GameRecord&)> on_game;

  bool may_stop_early = false;  // Whether `on_game` may end it.
  int jobs = 1;
  PlayHooks hooks;
  // If set, each job has this play its games, as in another process. Its calls do run at once.
  std::function<Result<Played>(const ScheduledGame&, const PlayHooks&)> play_elsewhere;
  // Called as each game is settled, in any order.
  enum class How { kPlayed, kFound, kPassedOver };
  std::function<void(How)> on_progress = [](How) {};
  Notify warn = [](const std::string&) {};
};

// Games that `results` already holds are taken from it, unless a bot crashed in them. The others are played
// and added to it. It may be null.
Result<void> play_batch(const Batch& batch, ResultsFile* results = nullptr);

}  // namespace crewpilot::selfplay
