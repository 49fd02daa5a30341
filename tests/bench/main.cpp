// Usage: build/benchmarks [MAP] [--benchmark_filter=NAME] ...
#include "nav/baking/map_loader.h"
#include "tests/bench/bench.h"

int main(int argc, char** argv) {
  namespace bench = crewpilot::bench;
  benchmark::Initialize(&argc, argv);
  const auto map = crewpilot::load_map(argc > 1 ? argv[1] : "");
  if (!map) {
    fmt::print(stderr, "benchmarks: {}\n", map.error().message);
    return 2;
  }
  bench::Workload work = bench::record_games(*map, 4);
  work.floor_seconds = bench::measure_floor(work);
  benchmark::AddCustomContext("map", work.map->source.name);
  benchmark::AddCustomContext("floor", fmt::format("{:.3f} us", 1e6 * work.floor_seconds));

  const std::pair<const char*, void (*)(benchmark::State&, const bench::Workload&)> all[] = {
      {"tick", bench::tick},
      {"moving_tick", bench::moving_tick},
      {"cold_lock", bench::cold_lock},
      {"planning", bench::planning},
      {"baking", bench::baking},
      {"shadow", bench::shadow},
      {"rendering", bench::rendering},
      {"whole_games", bench::whole_games},
      {"persephone_tick", bench::persephone_tick},
      {"persephone_moving_tick", bench::persephone_moving_tick}};
  for (const auto& [name, run] : all)
    benchmark::RegisterBenchmark(name, run, std::cref(work))->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("tick_ratio", bench::tick_ratio, std::cref(work))
      ->Arg(10)
      ->Arg(24)
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
