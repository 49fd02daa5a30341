#include <algorithm>

#include "game/among_them/layout.h"
#include "tests/bench/bench.h"

namespace crewpilot::bench {
namespace {

// The compiler's own vectors, which are AVX2 registers in the function that asks for that.
using Vector = std::uint8_t __attribute__((vector_size(32), aligned(1), may_alias));
#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define WITH_AVX2
#endif

// The map packed as the wire is, for viewers in even columns or in odd ones.
struct PackedMap {
  std::size_t stride = 0;
  std::vector<std::uint8_t> lit, shadowed;

  PackedMap(const Map& map, int parity) : stride((map.source.picture.width + kScreenSize) / 2 - 1) {
    const Looks looks = map.scenery.looks({parity, 0});
    const int rows = map.source.picture.height + kScreenSize;
    ScreenRect{0, 0, static_cast<int>(stride), rows}.for_each([&](ScreenPos pair) {
      const ScreenPos left{2 * pair.x, pair.y};
      const ScreenPos right = left + Offset{1, 0};
      lit.push_back(static_cast<std::uint8_t>(looks.lit(left) | looks.lit(right) << 4));
      shadowed.push_back(static_cast<std::uint8_t>(looks.shadowed(left) | looks.shadowed(right) << 4));
    });
  }
};

// Counts, lane by lane, the pixels that show one look or the other.
WITH_AVX2 void compare(const Frame& frame, const std::uint8_t* lit, const std::uint8_t* shadowed,
                       std::size_t stride, Vector& counts) {
  Vector alike{};
  for (std::size_t y = 0; y < kScreenSize; ++y) {
    for (const std::size_t x : {0, 32}) {
      const Vector shown = *reinterpret_cast<const Vector*>(&frame[64 * y + x]);
      const Vector a = shown ^ *reinterpret_cast<const Vector*>(lit + y * stride + x);
      const Vector b = shown ^ *reinterpret_cast<const Vector*>(shadowed + y * stride + x);
      alike -= (((a & 15) == 0) | ((b & 15) == 0)) + (((a & 240) == 0) | ((b & 240) == 0));
    }
  }
  counts = alike;
}

double quantile(std::vector<double>& values, double share) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

}  // namespace

double measure_floor(const Workload& work) {
  const std::array<PackedMap, 2> packed = {{{*work.map, 0}, {*work.map, 1}}};
  std::vector<double> times;
  std::vector<double> idle;
  for (const Shot& shot : work.shots) {
    Frame arrived = *shot.frame;  // In the cache, as if just read from a socket.
    benchmark::DoNotOptimize(arrived);
    const PackedMap& map = packed[shot.viewer.x % 2];
    const std::size_t first = shot.viewer.y * map.stride + shot.viewer.x / 2;
    Vector counts{};
    const Clock::time_point start = Clock::now();
    compare(arrived, &map.lit[first], &map.shadowed[first], map.stride, counts);
    benchmark::DoNotOptimize(counts);
    times.push_back(seconds_since(start));
    idle.push_back(seconds_since(Clock::now()));
  }
  return quantile(times, 0.5) - quantile(idle, 0.5);
}

void report_times(benchmark::State& state, const Workload& work, std::vector<double> seconds) {
  for (const auto& [name, share] : {std::pair{"median", 0.5}, {"p99", 0.99}}) {
    const double time = quantile(seconds, share);
    state.counters[fmt::format("{}_floors", name)] = time / work.floor_seconds;
    state.counters[fmt::format("{}_us", name)] = time * 1e6;
  }
}

}  // namespace crewpilot::bench
