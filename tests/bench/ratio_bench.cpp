// A Persephone player's whole tick, beside an Among Them player's in the same run.
#include <ctime>

#include "arena/persephone/table.h"
#include "bot/among_them/pixel_bot.h"
#include "bot/factory.h"
#include "tests/bench/bench.h"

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
  persephone::Table table({.deck = persephone::standard_deck(players), .seed = seed}, fill);
  table.watch([&](const persephone::Game&, const selfplay::Turn& turn) {
    if (turn.slot < kSeats) tapes[turn.slot].frames.push_back(turn.frame);
  });
  table.finish_game();
  return tapes;
}

}  // namespace

void tick_ratio(benchmark::State& state, const Workload& work) {
  constexpr int kGames = 4;
  const BotFactory make_bot = make_bot_factory(persephone::PolicySpec{}).value();
  const BotFactory make_sibling = among_them::pixel_bots({work.map}, *among_them::find_policy("default"));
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
