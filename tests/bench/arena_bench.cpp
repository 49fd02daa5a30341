// The arena: a shadow, a frame, and whole games.
#include "arena/among_them/renderer.h"
#include "bot/among_them/policy_bot.h"
#include "tests/bench/bench.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"

namespace crewpilot::bench {

using namespace among_them;

void shadow(benchmark::State& state, const Workload& work) {
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < work.shots.size(); i += 7) {
      const Clock::time_point start = Clock::now();
      benchmark::DoNotOptimize(work.map->scenery.sight().visible_from(work.shots[i].viewer));
      times.push_back(seconds_since(start));
    }
  }
  report_times(state, work, std::move(times));
}

// From the game's state to wire bytes, for one viewer.
void rendering(benchmark::State& state, const Workload& work) {
  std::vector<double> times;
  Picture picture;
  Frame frame;
  while (state.KeepRunning()) {
    for (const State& game : work.states) {
      for (const Player& viewer : game.players) {
        const Clock::time_point start = Clock::now();
        render(*work.map, {}, game, &viewer, picture);
        pack(picture, frame);
        benchmark::DoNotOptimize(frame);
        times.push_back(seconds_since(start));
      }
    }
  }
  report_times(state, work, std::move(times));
}

// Only the game's clock is counted, though the lobby and the role reveal are played too.
void whole_games(benchmark::State& state, const Workload& work) {
  const BotFactory make_bot = test::among_them_bots(work.map);
  double ticks = 0;
  while (state.KeepRunning()) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      test::AmongThemMatch match(work.map, {.seed = seed},
                                 [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); });
      match.finish_game();
      ticks += match.game().state().clock;
    }
  }
  state.counters["ticks"] = benchmark::Counter(ticks, benchmark::Counter::kIsRate);
}

}  // namespace crewpilot::bench
