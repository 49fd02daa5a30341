// A whole tick of Persephone's Escape, in ten-player games at the default settings.
#include "bot/persephone/pixel_bot.h"
#include "tests/bench/bench.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"

namespace crewpilot::bench {
namespace {

using namespace persephone;

constexpr int kGames = 4;

// A twin of each seat's bot is shown the same frames, and timed from wire bytes to buttons.
void time_twins(benchmark::State& state, const Workload& work, bool only_moving) {
  std::vector<double> times;
  double total = 0;
  for (std::uint64_t seed = 1; seed <= kGames; ++seed) {
    std::vector<std::unique_ptr<PixelBot>> twins;
    test::PersephoneMatch match({.seed = seed}, [&](int /*player*/, std::uint64_t bot_seed) {
      twins.push_back(std::make_unique<PixelBot>(test::policy_named(policies(), "default"), bot_seed));
      return std::make_unique<PixelBot>(test::policy_named(policies(), "default"), bot_seed);
    });
    match.watch([&](const Game& /*game*/, const test::Turn& turn) {
      PixelBot& twin = *twins[turn.slot];
      const Clock::time_point start = Clock::now();
      twin.observe(turn.frame);
      benchmark::DoNotOptimize(twin.act());
      const double time = seconds_since(start);
      if (only_moving && twin.navigator().motion().now().velocity == Offset{}) return;
      times.push_back(time);
      total += time;
    });
    match.finish_game();
  }
  state.counters["mean_us"] = 1e6 * total / static_cast<double>(times.size());
  report_times(state, work, std::move(times));
}

}  // namespace

void persephone_tick(benchmark::State& state, const Workload& work) {
  while (state.KeepRunning()) time_twins(state, work, false);
}

void persephone_moving_tick(benchmark::State& state, const Workload& work) {
  while (state.KeepRunning()) time_twins(state, work, true);
}

}  // namespace crewpilot::bench
