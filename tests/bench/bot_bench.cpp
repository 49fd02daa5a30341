// The player: a whole tick, a cold lock, a plan and a bake.
#include "bot/among_them/policy_bot.h"
#include "nav/baking/bake.h"
#include "perception/among_them/perceiver.h"
#include "tests/bench/bench.h"
#include "tests/support/bots.h"
#include "tests/support/plan.h"

namespace crewpilot::bench {
namespace {

using namespace among_them;

// From wire bytes to buttons, on every frame of every tape, keeping the times that `counts` asks for.
void time_ticks(benchmark::State& state, const Workload& work, bool (*counts)(const PolicyBot&)) {
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (const Tape& tape : work.tapes) {
      PolicyBot bot({work.map}, test::policy_named(policies(), "default"), tape.seed);
      for (const Frame& frame : tape.frames) {
        const double time = time_tick(bot, frame);
        if (counts(bot)) times.push_back(time);
      }
    }
  }
  report_times(state, work, std::move(times));
}

}  // namespace

void tick(benchmark::State& state, const Workload& work) {
  time_ticks(state, work, [](const PolicyBot&) { return true; });
}

void moving_tick(benchmark::State& state, const Workload& work) {
  time_ticks(state, work, [](const PolicyBot& bot) {
    return bot.observation().screen == Screen::kPlaying &&
           bot.navigator().motion().now().velocity != Offset{};
  });
}

// The first frame that a new perceiver sees.
void cold_lock(benchmark::State& state, const Workload& work) {
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < work.shots.size(); i += 97) {
      Perceiver eyes(work.map);
      const Clock::time_point start = Clock::now();
      const Observation& seen = eyes.see(*work.shots[i].frame);
      times.push_back(seconds_since(start));
      if (seen.play.position.value_or(work.shots[i].viewer) != work.shots[i].viewer)
        state.SkipWithError("a wrong lock");
    }
  }
  report_times(state, work, std::move(times));
}

// From wherever a living player stood, to any station.
void planning(benchmark::State& state, const Workload& work) {
  const std::vector<Place>& stations = work.map->source.stations;
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < work.shots.size(); i += 31) {
      if (!work.map->floor.at(work.shots[i].viewer)) continue;
      const Clock::time_point start = Clock::now();
      benchmark::DoNotOptimize(
          plan({work.map.get()}, work.shots[i].viewer, {stations[i % stations.size()].area}));
      times.push_back(seconds_since(start));
    }
  }
  report_times(state, work, std::move(times));
}

void baking(benchmark::State& state, const Workload& work) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(bake(work.map->source));
}

}  // namespace crewpilot::bench
