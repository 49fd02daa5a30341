// A Persephone player's whole tick, beside an Among Them player's in the same run.
#include <ctime>

#include "bot/among_them/policy_bot.h"
#include "tests/bench/bench.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"

namespace crewpilot::bench {
namespace {

struct Timing {
  std::vector<double> seconds;  // Of each tick.
  double cpu_seconds = 0;

  void play(Bot& bot, const Tape& tape) {
    const std::clock_t began = std::clock();
    for (const Frame& frame : tape.frames) seconds.push_back(time_tick(bot, frame));
    cpu_seconds += static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  }
  [[nodiscard]] double mean() const { return cpu_seconds / static_cast<double>(seconds.size()); }
  [[nodiscard]] double median() {
    const auto middle = seconds.begin() + std::ssize(seconds) / 2;
    std::nth_element(seconds.begin(), middle, seconds.end());
    return *middle;
  }
};

// The first few seats' frames, from the lobby to the result.
std::vector<Tape> record_game(const BotFactory& make_bot, int players, std::uint64_t seed) {
  constexpr int kSeats = 6;
  std::vector<Tape> tapes(kSeats);
  const auto fill = [&](int player, std::uint64_t bot_seed) {
    if (player < kSeats) tapes[player].seed = bot_seed;
    return make_bot(bot_seed);
  };
  test::PersephoneMatch match({.deck = persephone::standard_deck(players), .seed = seed}, fill);
  match.watch([&](const persephone::Game&, const test::Turn& turn) {
    if (turn.slot < kSeats) tapes[turn.slot].frames.push_back(turn.frame);
  });
  match.finish_game();
  return tapes;
}

}  // namespace

void tick_ratio(benchmark::State& state, const Workload& work) {
  constexpr int kGames = 4;
  const BotFactory make_bot = test::persephone_bots();
  const BotFactory make_sibling = test::among_them_bots(work.map);
  Timing own;
  Timing sibling;
  while (state.KeepRunning()) {
    for (int game = 1; game <= kGames; ++game) {
      for (const Tape& tape : record_game(make_bot, static_cast<int>(state.range(0)), game))
        own.play(*make_bot(tape.seed), tape);
    }
    for (const Tape& tape : work.tapes) sibling.play(*make_sibling(tape.seed), tape);
  }
  state.counters["median_ratio"] = own.median() / sibling.median();
  state.counters["mean_ratio"] = own.mean() / sibling.mean();
  state.counters["mean_us"] = own.mean() * 1e6;
  report_times(state, work, std::move(own.seconds));
}

}  // namespace crewpilot::bench
