#include "nav/planning/unmapped_planner.h"

#include <climits>

#include "nav/planning/simplify.h"

namespace crewpilot {
namespace {

constexpr int kSearchMargin = 12;     // Cells. Unknown ground has no edge, so the search needs one.
constexpr int kBudgetShare = 12;      // It expands this many nodes in the time of one of GridSearch's.
constexpr int kMostMeasured = 20000;  // Nodes. Distances beyond these are estimated.
constexpr int kEntryCells = 2;        // Cells. Aiming inside lets the mover cross the goal's edge at speed.
constexpr int kExactReach = 200;      // Cells from the goal.
constexpr int kBlockSide = 4;         // Cells.
constexpr int kFineReach = 12;        // Cells from either end of the route, within which no block is merged.
constexpr int kBreachRadius = 2;  // Cells. The mover needs this much room to steer through a doubted wall.

CellRect block_of(Cell c) { return {c.x & -kBlockSide, c.y & -kBlockSide, kBlockSide, kBlockSide}; }

}  // namespace

void UnmappedPlanner::begin(const Terrain& terrain, WorldPos from, Region goal, bool /*jumps*/) {
  from_ = from;
  goal_ = goal;
  goal_cells_ = cells_of(goal.bounds());
  const Cell start = to_cell(from);
  const CellRect all =
      terrain.overlay->bounds().hull(goal_cells_).hull(CellRect::around(start, 0)).grown(kSearchMargin);
  limits_ = block_of(all.origin()).hull(block_of({all.right(), all.bottom()}));
  if (++search_ == 0) {
    nodes_.clear();
    search_ = 1;
  }
  nodes_.resize(std::max<std::size_t>(nodes_.size(), limits_.area()));
  queued_.clear();
  buckets_.clear();
  lowest_ = SIZE_MAX;
  push(start, 0);
}

void UnmappedPlanner::load_block(const Terrain& terrain, CellRect block) {
  const bool is_charted = !terrain.overlay->bounds().intersection(block).empty();
  int sum = 0;
  int least = INT_MAX;
  int most = 0;
  block.for_each([&](Cell c) {
    int weight = cost_of_(c);
    for (const Danger& danger : terrain.dangers)
      weight += danger.region.contains(corner_of(c)) ? danger.detour * kUsualCost : 0;
    if (const CellRecord seen = is_charted ? terrain.overlay->at(c) : CellRecord{};
        seen.state == Occupancy::kWall)
      weight = std::max(weight, seen.source == Evidence::kBump ? kBumpCost : kLeastWallCost);
    node_at(c) = {c == to_cell(from_) ? 0 : INT_MAX, search_,
                  static_cast<std::uint16_t>(std::min(weight, kBumpCost))};
    sum += weight;
    least = std::min(least, weight);
    most = std::max(most, weight);
  });
  const CellRect near = block.grown(kFineReach);
  const bool is_even = most <= 3 * least && most < kLeastWallCost;
  if (!is_even || near.contains(to_cell(from_)) || near.contains(goal_cells_.center())) return;
  block.for_each([&](Cell c) { node_at(c).is_merged = true; });
  node_at(block.center()).weight = static_cast<std::uint16_t>((sum + block.area() / 2) / block.area());
}

UnmappedPlanner::Node& UnmappedPlanner::visit(const Terrain& terrain, Cell c) {
  if (node_at(c).search != search_) load_block(terrain, block_of(c));
  return node_at(c);
}

// The estimate is for open floor. Far from the goal it is a fifth higher, which makes the search much smaller
// and the route a little longer than it need be.
void UnmappedPlanner::push(Cell c, int cost) {
  const Offset gap = goal_cells_.clamp(c) - c;
  const std::size_t estimate = cost + kUsualCost * chebyshev(gap) +
                               kUsualCost / 5 * std::max(0, chebyshev(gap) - kExactReach) +
                               std::min(magnitude(gap.x), magnitude(gap.y));
  if (estimate >= buckets_.size()) buckets_.resize(2 * estimate + 1, -1);
  queued_.push_back({c, std::exchange(buckets_[estimate], static_cast<int>(queued_.size()))});
  lowest_ = std::min(lowest_, estimate);
}

// Both cells must have been visited.
void UnmappedPlanner::relax(Cell here, Cell next) {
  if (node_at(next).is_merged) next = block_of(next).center();
  const Node& from = node_at(here);
  Node& to = node_at(next);
  const Offset back = here - next;
  const int cost = from.cost + to.weight + (chebyshev(back) - 1) * (to.is_merged ? to.weight : from.weight) +
                   std::min(magnitude(back.x), magnitude(back.y));
  if (to.is_closed || cost >= to.cost) return;
  to.cost = cost;
  to.back_x = static_cast<std::int8_t>(back.x);
  to.back_y = static_cast<std::int8_t>(back.y);
  push(next, cost);
}

void UnmappedPlanner::expand_block(const Terrain& terrain, Cell here) {
  const CellRect block = block_of(here);
  std::array<bool, 8> is_merged{};
  for (int heading = 0; heading < 8; ++heading)
    is_merged[heading] = visit(terrain, here + kCompass[heading] * kBlockSide).is_merged;
  for (int heading = 0; heading < 8; ++heading) {
    const Cell next = here + kCompass[heading] * kBlockSide;
    if (heading % 2 == 1) {
      if (is_merged[heading - 1] && is_merged[heading] && is_merged[(heading + 1) % 8]) relax(here, next);
    } else if (is_merged[heading]) {
      relax(here, next);
    } else {
      block_of(next).intersection(block.grown(1)).for_each([&](Cell c) { relax(here, c); });
    }
  }
}

void UnmappedPlanner::expand(const Terrain& terrain, Cell here) {
  if (node_at(here).is_merged) return expand_block(terrain, here);
  std::array<bool, 8> is_wall{};
  for (int heading = 0; heading < 8; ++heading)
    is_wall[heading] = visit(terrain, here + kCompass[heading]).weight >= kLeastWallCost;
  for (int heading = 0; heading < 8; ++heading) {
    if (heading % 2 == 0 || !(is_wall[heading - 1] || is_wall[(heading + 1) % 8]))
      relax(here, here + kCompass[heading]);
  }
}

// A cell may be part wall, so all of it must be inside a goal that has room for that.
bool UnmappedPlanner::is_goal(Cell c) const {
  if (!goal_cells_.contains(c)) return false;
  const Rect pixels = pixels_of(c);
  if (std::min(goal_cells_.w, goal_cells_.h) <= 2) return goal_.contains(pixels.clamp(goal_.core.center()));
  return pixels.all_of([&](WorldPos p) { return goal_.contains(p); });
}

Route UnmappedPlanner::route_to(Cell last, const Terrain& terrain, Overlay& overlay) {
  const Offset within = from_ - corner_of(to_cell(from_));
  std::vector<WorldPos> path;
  doubted_bumps_ = false;
  for (Cell c = last; c != to_cell(from_);) {
    const Node& node = node_at(c);
    const Cell before = c + Offset{node.back_x, node.back_y};
    if (node.weight >= kLeastWallCost) {
      doubted_bumps_ = doubted_bumps_ || node.weight == kBumpCost;
      CellRect::around(c, kBreachRadius).for_each([&](Cell near) {
        const CellRecord seen = overlay.at(near);
        if (seen.state == Occupancy::kWall && (near == c || seen.source != Evidence::kBump))
          overlay.erase(near);
      });
    }
    path.push_back(corner_of(c) + within);
    // Between a block and a cell, it goes by the block's nearest cell, and so cuts no corner.
    if (node.is_merged != node_at(before).is_merged)
      path.push_back(corner_of(node.is_merged ? block_of(c).clamp(before) : block_of(before).clamp(c)) +
                     within);
    c = before;
  }
  path.push_back(from_);
  std::ranges::reverse(path);
  const WorldPos middle = goal_.core.center();
  if (!goal_.contains(path.back())) path.push_back(pixels_of(last).clamp(middle));
  for (int step = 0; step < kEntryCells * kCellSize; ++step) {
    const WorldPos p = path.back();
    const WorldPos deeper = p + Offset{sign(middle.x - p.x), sign(middle.y - p.y)};
    if (deeper != p && terrain.fits(deeper) && cost_of_(to_cell(deeper)) < 2 * kUsualCost)
      path.push_back(deeper);
  }
  return Route::through(simplify(path, terrain, settings_));
}

std::optional<Cell> UnmappedPlanner::pop(const Terrain& terrain) {
  const CellRect inside = limits_.grown(-kBlockSide);
  while (lowest_ < buckets_.size()) {
    if (buckets_[lowest_] < 0) {
      ++lowest_;
      continue;
    }
    const auto [cell, next] = queued_[buckets_[lowest_]];
    buckets_[lowest_] = next;
    if (!std::exchange(visit(terrain, cell).is_closed, true) && inside.contains(cell)) return cell;
  }
  return std::nullopt;
}

std::optional<Plan> UnmappedPlanner::advance(const Terrain& terrain, Overlay& overlay) {
  for (std::int64_t budget = std::int64_t{kBudgetShare} * settings_.search_budget; budget > 0; --budget) {
    const std::optional<Cell> here = pop(terrain);
    if (!here) return tl::unexpected(PlanError::kUnreachable);
    if (is_goal(*here)) return route_to(*here, terrain, overlay);
    expand(terrain, *here);
  }
  return std::nullopt;
}

// With everywhere as the goal, the search is Dijkstra's.
std::vector<int> UnmappedPlanner::distances(const Terrain& terrain, WorldPos from,
                                            std::span<const Rect> areas) {
  Rect all = pixels_of(terrain.overlay->bounds()).hull(Rect::around(from, 0));
  std::vector<std::pair<CellRect, std::size_t>> sought;
  for (const Rect area : areas) {
    sought.emplace_back(cells_of(area).hull(block_of(to_cell(area.center()))), sought.size());
    all = all.hull(area);
  }
  begin(terrain, from, {all}, false);
  std::vector<int> found(areas.size());
  int reached = 0;
  for (int budget = kMostMeasured; budget > 0 && !sought.empty(); --budget) {
    const std::optional<Cell> here = pop(terrain);
    if (!here) break;
    reached = node_at(*here).cost * kCellSize / kUsualCost;
    std::erase_if(sought, [&](const auto& entry) {
      found[entry.second] = reached;
      return entry.first.contains(*here);
    });
    expand(terrain, *here);
  }
  for (const auto& [cells, index] : sought) {
    const int flight = chebyshev(areas[index].clamp(from) - from);
    found[index] = std::max(reached, flight + flight / 3);
  }
  return found;
}

}  // namespace crewpilot
