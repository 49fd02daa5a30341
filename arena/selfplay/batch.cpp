#include "arena/selfplay/batch.h"

#include <atomic>
#include <future>
#include <map>
#include <mutex>

namespace crewpilot::selfplay {

using among_them::Game;
using among_them::Tally;

Result<void> play_batch(const Batch& batch,
                        const std::function<Result<void>(const Game&, const BotStatus&)>& on_game) {
  std::atomic<int> next_to_play = 0;
  std::mutex mutex;  // For these three.
  std::map<int, std::pair<Game, BotStatus>> waiting;
  int next_to_report = 0;
  Result<void> result;

  const auto work = [&] {
    for (int index = next_to_play++; index < batch.games; index = next_to_play++) {
      among_them::Config config = batch.config;
      config.seed += index;
      Table table(batch.map, config, [&](const Vacancy& seat) { return batch.make_bot(seat.seed); },
                  {batch.latency});
      while (!table.game().state().outcome && !table.bot(0).status().error) table.step();

      const std::lock_guard lock(mutex);
      if (const std::optional<Error>& error = table.bot(0).status().error) result = tl::unexpected(*error);
      waiting.emplace(index, std::pair{table.game(), table.bot(0).status()});
      while (result && waiting.contains(next_to_report)) {
        const auto finished = waiting.extract(next_to_report++);
        result = on_game(finished.mapped().first, finished.mapped().second);
      }
      if (!result) return;
    }
  };
  std::vector<std::future<void>> others;
  for (int job = 1; job < std::min(batch.jobs, batch.games); ++job)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
  return result;
}

void Summary::add(const Game& game) {
  ++games;
  ++outcomes[static_cast<int>(game.state().outcome.value())];
  ticks += game.state().clock;
  for (const among_them::Score& score : game.scores()) votes_timed_out += score.votes_timed_out;
  for (int Tally::*count : {&Tally::kills, &Tally::reports, &Tally::button_calls, &Tally::vents,
                            &Tally::ejections, &Tally::imposters_ejected}) {
    events.*count += game.tally().*count;
  }
}

}  // namespace crewpilot::selfplay
