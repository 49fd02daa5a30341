#include "nav/planning/grid_search.h"

namespace crewpilot {
namespace {

constexpr int kUnknownMargin = 16;

// Among equal estimates, the node nearest the goal comes first.
constexpr auto kWorse = [](const auto& a, const auto& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.cost < b.cost;
};

}  // namespace

void GridSearch::begin(const Terrain& terrain, WorldPos from, Region goal, int stride) {
  from_ = from;
  goal_ = goal;
  stride_ = stride;
  limits_ = terrain.known_bounds().hull(terrain.footprint.at(from)).hull(goal.bounds());
  limits_ = limits_.grown(kUnknownMargin + std::max(terrain.footprint.w, terrain.footprint.h));
  nodes_.clear();
  open_.clear();
  reach(from, {0, -1});
}

// Penalties are never negative, so the time to the goal's bounds never overestimates.
void GridSearch::reach(WorldPos p, Node node) {
  nodes_.edit(key(p)) = node;
  open_.push_back({node.cost + travel_cost(goal_.gap(p)), node.cost, p});
  std::push_heap(open_.begin(), open_.end(), kWorse);
}

// A small goal may lie between the nodes, so the last step may be a single pixel.
bool GridSearch::finishes_at(const Terrain& terrain, WorldPos p) {
  last_ = end_ = p;
  if (goal_.contains(p)) return true;
  if (stride_ == 1 || chebyshev(goal_.gap(p)) > 1) return false;
  return std::ranges::any_of(kCompass, [&](Offset step) {
    end_ = p + step;
    return goal_.contains(end_) && terrain.fits(end_);
  });
}

GridSearch::Status GridSearch::run(const Terrain& terrain, int& budget) {
  for (; budget > 0; --budget) {
    if (open_.empty()) {
      if (stride_ == 1 || terrain.map->floor.width() == 0) return Status::kUnreachable;
      begin(terrain, from_, goal_, 1);
    }
    std::pop_heap(open_.begin(), open_.end(), kWorse);
    const Open here = open_.back();
    open_.pop_back();
    if (here.cost != node_at(here.at).cost) continue;  // A cheaper way here was found later.
    if (finishes_at(terrain, here.at)) return Status::kFound;

    for (std::int8_t heading = 0; heading < 8; ++heading) {
      const Offset step = kCompass[heading] * stride_;
      const WorldPos next = here.at + step;
      const int known = node_at(next).cost;
      int cost = here.cost + travel_cost(step);
      if ((known >= 0 && known <= cost) || !limits_.contains(next)) continue;
      if (terrain.free_run(here.at, kCompass[heading], stride_) < stride_) continue;
      cost += terrain.penalty(next) * stride_;
      if (known < 0 || cost < known) reach(next, {cost, heading});
    }
  }
  return Status::kSearching;
}

std::vector<WorldPos> GridSearch::path() const {
  std::vector<WorldPos> backward{end_};
  if (last_ != end_) backward.push_back(last_);
  while (backward.back() != from_) {
    backward.push_back(backward.back() - kCompass[node_at(backward.back()).arrival] * stride_);
  }
  return {backward.rbegin(), backward.rend()};
}

}  // namespace crewpilot
