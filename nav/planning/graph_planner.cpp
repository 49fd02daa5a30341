#include "nav/planning/graph_planner.h"

#include "nav/planning/graph_search.h"
#include "nav/planning/simplify.h"

namespace crewpilot {
namespace {

constexpr int kSnapRadius = 8;

// Drops each corner whose neighbours see each other, where that is no dearer.
void cut_corners(const Terrain& terrain, Route& route) {
  std::vector<Route::Corner>& corners = route.corners;
  for (std::size_t i = 1; i + 1 < corners.size();) {
    const WorldPos before = corners[i - 1].at;
    const WorldPos after = corners[i + 1].at;
    const bool needless = !corners[i].jump && !corners[i + 1].jump && terrain.line_clear(before, after) &&
                          terrain.penalty(before, after) <=
                              terrain.penalty(before, corners[i].at) + terrain.penalty(corners[i].at, after);
    if (needless) {
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

}  // namespace

void GraphPlanner::begin(const Terrain& terrain, WorldPos from, Region goal, bool jumps) {
  gap_ = 0;
  whole_way_ = false;
  goal_ = goal;
  const std::optional<WorldPos> start = terrain.snap(from, kSnapRadius);
  std::optional<WorldPos> anchor = anchor_in(terrain, goal);
  if (!anchor && (anchor = terrain.snap(goal.core.center(), kSnapRadius))) goal_ = Region::disc(*anchor, 0);
  if (!start || !anchor) {
    plan_ = tl::unexpected(start ? PlanError::kGoalBlocked : PlanError::kStartBlocked);
    return;
  }

  const std::optional<WorldPos> entry = entry_point(terrain, *start, goal_, *anchor);
  plan_ = Route{{{*start}, {entry.value_or(*anchor)}}};
  if (entry && terrain.penalty(*start, *entry) == 0) return;
  const WaypointGraph& graph = grower_ ? grower_->graph() : terrain.map->graph;
  std::optional<Route> route = search_graph(graph, terrain, *start, goal_, *anchor, jumps, settings_);
  if (!route) return search_whole_way(terrain);
  cut_corners(terrain, *route);
  plan_ = *std::move(route);
  search_next_gap(terrain);
}

void GraphPlanner::search_whole_way(const Terrain& terrain) {
  plan_->corners.resize(2);
  gap_ = 1;
  whole_way_ = true;
  search_.begin(terrain, plan_->corners[0].at, goal_);
}

void GraphPlanner::search_next_gap(const Terrain& terrain) {
  const std::vector<Route::Corner>& corners = plan_->corners;
  while (++gap_ < corners.size()) {
    const WorldPos from = corners[gap_ - 1].at, to = corners[gap_].at;
    if (corners[gap_].jump) continue;
    if (terrain.line_clear(from, to) && !(terrain.skirts_dangers && terrain.penalty(from, to) > 0)) continue;
    const bool is_last = gap_ + 1 == corners.size();
    search_.begin(terrain, from, is_last ? goal_ : Region::disc(to, 0));
    return;
  }
  gap_ = 0;
}

std::optional<Plan> GraphPlanner::advance(const Terrain& terrain, Overlay& /*overlay*/) {
  for (int budget = settings_.search_budget; gap_ != 0;) {
    const GridSearch::Status status = search_.run(terrain, budget);
    if (status == GridSearch::Status::kSearching) return std::nullopt;
    if (status == GridSearch::Status::kFound) {
      std::vector<Route::Corner>& corners = plan_->corners;
      const std::vector<WorldPos> found = simplify(search_.path(), terrain, settings_);
      auto at = corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(gap_));
      for (std::size_t i = 1; i < found.size(); ++i) at = corners.insert(at, {found[i]}) + 1;
      gap_ = at - corners.begin() - 1;
      search_next_gap(terrain);
    } else if (!whole_way_) {
      search_whole_way(terrain);
    } else {
      gap_ = 0;
      plan_ = tl::unexpected(PlanError::kUnreachable);
    }
  }
  return plan_;
}

}  // namespace crewpilot
