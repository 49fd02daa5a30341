#include "nav/planning/tour.h"

#include <climits>

#include "nav/planning/station_distance.h"

namespace crewpilot {
namespace {

constexpr int kSamplesASide = 4;
constexpr int kExactTour = 10;

// Stops are numbered from 0, and the start is the one after the last.
class Legs {
 public:
  Legs(const Map& map, WorldPos from, bool flying, std::span<const int> stations, bool by_fields)
      : n_(static_cast<int>(stations.size())),
        gaps_(std::size_t{1} * (n_ + 1) * n_, StationDistance::kFar),
        crossings_(gaps_.size() * n_, StationDistance::kFar) {
    if (!by_fields) {
      const StationRanking ranking(map, from, flying);
      for (int i = 0; i < std::ssize(gaps_); ++i)
        gaps_[i] =
            i / n_ == n_ ? ranking.to(stations[i % n_]) : ranking.between(stations[i / n_], stations[i % n_]);
      for (int i = 0; i < std::ssize(crossings_); ++i) crossings_[i] = gaps_[i / n_] + gaps_[i % (n_ * n_)];
      return;
    }
    std::vector<StationDistance> distances;
    for (const int station : stations) distances.emplace_back(map, station, flying);
    std::vector<int> away(n_ + 1), from_start(n_);
    for (int stop = 0; stop < n_; ++stop) from_start[stop] = distances[stop].left(from);
    for (int stop = 0; stop < n_; ++stop) {
      const Rect area = distances[stop].area();
      const auto touch = [&](WorldPos p) {
        if (distances[stop].left(p) != 0) return;
        for (int other = 0; other < n_; ++other) away[other] = distances[other].left(p);
        // A lower bound by the triangle inequality, which is close when the tour's stations lie all around.
        away[n_] = chebyshev(p - from);
        for (int other = 0; other < n_; ++other) {
          if (std::max(away[other], from_start[other]) < StationDistance::kFar)
            away[n_] = std::max(away[n_], magnitude(away[other] - from_start[other]));
        }
        for (int a = 0; a <= n_; ++a) {
          gaps_[a * n_ + stop] = std::min(gap(a, stop), away[a]);
          for (int b = 0; b < n_; ++b) through(a, stop, b) = std::min(through(a, stop, b), away[a] + away[b]);
        }
      };
      touch(map.graph.point(map.approaches[stations[stop]].node));
      Rect{0, 0, kSamplesASide, kSamplesASide}.for_each([&](WorldPos sample) {
        touch(area.origin() + Offset{sample.x * (area.w - 1) / (kSamplesASide - 1),
                                     sample.y * (area.h - 1) / (kSamplesASide - 1)});
      });
    }
  }

  [[nodiscard]] int gap(int from, int to) const { return gaps_[from * n_ + to]; }
  // From touching `stop`, having come from `before`, to touching `after`.
  int onward(int before, int stop, int after) { return through(before, stop, after) - gap(before, stop); }

 private:
  int& through(int before, int stop, int after) { return crossings_[(before * n_ + stop) * n_ + after]; }

  int n_;
  std::vector<int> gaps_, crossings_;
};

}  // namespace

// Held and Karp (1962), with the stop before as part of the state.
std::vector<Tour> best_tours(const Map& map, WorldPos from, bool flying, std::span<const int> stations) {
  const int n = static_cast<int>(stations.size());
  std::vector<Tour> tours;
  if (n > kExactTour) {
    const StationRanking ranking(map, from, flying);
    for (const int station : stations) tours.push_back({ranking.to(station)});
    return tours;
  }
  const bool by_fields = map.fields && (flying || map.floor.at(from));
  Legs legs(map, from, flying, stations, by_fields);
  std::vector<int> rest((std::size_t{1} << n) * n * n);
  const auto rest_of = [&](unsigned left, int before, int stop) -> int& {
    return rest[(left * n + before) * n + stop];
  };
  const auto best_way_on = [&](unsigned left, int before, int stop) {
    Tour best{left == 0 ? 0 : INT_MAX};
    for (unsigned choices = left; choices != 0; choices &= choices - 1) {
      const int after = std::countr_zero(choices);
      const int length = legs.onward(before, stop, after) + rest_of(left & ~(1U << after), stop, after);
      if (length < best.length) best = {length, by_fields ? stations[after] : -1};
    }
    return best;
  };
  const unsigned all = (1U << n) - 1;
  for (unsigned left = 1; left < all; ++left) {
    for (unsigned stops = all & ~left; stops != 0; stops &= stops - 1) {
      const int stop = std::countr_zero(stops);
      for (unsigned befores = all & ~left & ~(1U << stop); befores != 0; befores &= befores - 1) {
        rest_of(left, std::countr_zero(befores), stop) =
            best_way_on(left, std::countr_zero(befores), stop).length;
      }
    }
  }
  for (int first = 0; first < n; ++first) {
    tours.push_back(best_way_on(all & ~(1U << first), n, first));
    tours.back().length += legs.gap(n, first);
  }
  return tours;
}

}  // namespace crewpilot
