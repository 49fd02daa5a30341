#include "arena/crewrift/dealer.h"

#include <deque>
#include <numeric>

#include "arena/among_them/server_random.h"

namespace crewpilot::crewrift {
namespace {

using among_them::ServerRandom;

int manhattan(Offset d) { return magnitude(d.x) + magnitude(d.y); }

// The first walkable pixel, row by row, on the smallest square ring that has one.
WorldPos nearest_walkable(const Bitmap& walk, WorldPos centre) {
  for (int radius = 0; radius < std::max(walk.width(), walk.height()); ++radius) {
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; x += magnitude(y) == radius ? 1 : 2 * radius) {
        if (walk.at(centre + Offset{x, y})) return centre + Offset{x, y};
      }
    }
  }
  return centre;
}

// By pixel, row by row: the steps along the axes from `start`, or -1.
std::vector<int> walking_distances(const Bitmap& walk, WorldPos start) {
  std::vector<int> steps(walk.bounds().area(), -1);
  const auto steps_to = [&](WorldPos p) -> int& { return steps[p.y * walk.width() + p.x]; };
  steps_to(start) = 0;
  for (std::deque<WorldPos> frontier{start}; !frontier.empty(); frontier.pop_front()) {
    const WorldPos from = frontier.front();
    for (const Offset step : {Offset{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      if (!walk.at(from + step) || steps_to(from + step) >= 0) continue;
      steps_to(from + step) = steps_to(from) + 1;
      frontier.push_back(from + step);
    }
  }
  return steps;
}

std::vector<int> draw_hand(const TaskPool& pool, int size, ServerRandom& random) {
  constexpr int kTries = 11, kFairCost = 1500, kTolerance = 50;
  const auto stations = static_cast<int>(pool.stations().size());
  size = std::min(size, stations);
  std::vector<int> best;
  int least_miss = INT32_MAX;
  for (int tries = 0; tries < kTries && least_miss > kTolerance; ++tries) {
    std::vector<int> hand = pool.stations();
    for (int i = 0; i < size; ++i) std::swap(hand[i], hand[i + random.up_to(stations - 1 - i)]);
    hand.resize(size);
    const int miss = magnitude(pool.cost(hand) - kFairCost);
    if (miss >= least_miss) continue;
    least_miss = miss;
    best = std::move(hand);
  }
  return best;
}

}  // namespace

TaskPool::TaskPool(const MapSource& map) : by_depth_(map.stations.size()) {
  const WorldPos start = nearest_walkable(map.walk, map.home);
  const std::vector<int> steps = walking_distances(map.walk, start);
  for (const Place& station : map.stations) {
    const WorldPos point = points_.emplace_back(nearest_walkable(map.walk, station.area.center()));
    const int depth = steps[point.y * map.walk.width() + point.x];
    depths_.push_back(depth >= 0 ? depth : manhattan(point - start));
  }
  std::iota(by_depth_.begin(), by_depth_.end(), 0);
  std::ranges::sort(by_depth_, {}, [&](int station) { return std::pair{-depths_[station], station}; });
}

int TaskPool::cost(std::vector<int> hand) const {
  int total = 0;
  std::optional<WorldPos> here;
  const auto leg = [&](int station) {
    return std::pair{here ? manhattan(points_[station] - *here) : depths_[station], station};
  };
  while (!hand.empty()) {
    const auto nearest = std::ranges::min_element(hand, {}, leg);
    total += leg(*nearest).first;
    here = points_[*nearest];
    hand.erase(nearest);
  }
  return total;
}

among_them::Dealer make_dealer(std::shared_ptr<const TaskPool> pool, std::uint64_t seed) {
  using among_them::Player;
  return [pool = std::move(pool), random = ServerRandom(seed)](const among_them::Config& config,
                                                               std::vector<Player>& players) mutable {
    deal_roles(config, players, [&](std::vector<Player*>& undecided) { random.shuffle(undecided); });
    deal_tasks(config, players, [&] { return draw_hand(*pool, config.rules.tasks_per_player, random); });
  };
}

}  // namespace crewpilot::crewrift
