// What the benchmarks share: one map, frames of whole games on it, and the floor that they are measured in.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <vector>

#include "arena/among_them/state.h"
#include "game/bot.h"
#include "maps/map.h"

namespace crewpilot::bench {

// All that one seat was sent in one game. A bot with that seed plays it the same way again.
struct Tape {
  std::uint64_t seed = 0;
  std::vector<Frame> frames;
};

// A play frame, and where it was seen from.
struct Shot {
  const Frame* frame = nullptr;
  WorldPos viewer;
};

struct Workload {
  SharedMap map;
  std::vector<Tape> tapes;
  std::vector<Shot> shots;
  std::vector<among_them::State> states;  // Every few ticks of play.
  double floor_seconds = 0;
};

// Eight-player games at the league's settings, with every seat's frames.
Workload record_games(const SharedMap& map, int games);

// One comparison of a frame's wire bytes with the lit and the shadowed map, by AVX2, as the median over the
// shots. No tick that looks at every pixel can cost less.
double measure_floor(const Workload& work);

using Clock = std::chrono::steady_clock;
inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// From wire bytes that have just arrived to buttons, in seconds.
inline double time_tick(Bot& bot, const Frame& frame) {
  Frame arrived = frame;
  benchmark::DoNotOptimize(arrived);
  const Clock::time_point start = Clock::now();
  bot.observe(arrived);
  benchmark::DoNotOptimize(bot.act());
  return seconds_since(start);
}

// Adds the median and the 99th percentile of these times to the report, in floors and in microseconds.
void report_times(benchmark::State& state, const Workload& work, std::vector<double> seconds);

void tick(benchmark::State& state, const Workload& work);
void moving_tick(benchmark::State& state, const Workload& work);
void persephone_tick(benchmark::State& state, const Workload& work);
void persephone_moving_tick(benchmark::State& state, const Workload& work);
// Persephone's Escape against Among Them. Its argument is the number of players.
void tick_ratio(benchmark::State& state, const Workload& work);
void cold_lock(benchmark::State& state, const Workload& work);
void planning(benchmark::State& state, const Workload& work);
void baking(benchmark::State& state, const Workload& work);
void shadow(benchmark::State& state, const Workload& work);
void rendering(benchmark::State& state, const Workload& work);
void whole_games(benchmark::State& state, const Workload& work);

}  // namespace crewpilot::bench
