#include "nav/wayfinder.h"

#include <climits>

#include "nav/simplify.h"

namespace crewpilot {
namespace {

constexpr int kSearchMargin = 12;  // Cells. Unknown ground has no edge, so the search needs one.
constexpr int kSeenWallToll = 400, kFeltWallToll = 2000;
constexpr int kBudgetShare = 20;      // Its nodes take this much less time than a GridSearch's.
constexpr int kMostMeasured = 45000;  // Nodes. What is further is estimated.
constexpr int kEntryCells = 2;        // Cells. Aiming inside lets the mover cross the goal's edge at speed.

}  // namespace

void Wayfinder::begin(const Overlay& overlay, WorldPos from, Region goal) {
  from_ = from;
  goal_ = goal;
  goal_cells_ = cells_of(goal.bounds());
  limits_ = overlay.bounds().hull(goal_cells_).hull(CellRect::around(to_cell(from), 0)).grown(kSearchMargin);
  doubts_walls_ = false;
  start_search();
}

void Wayfinder::start_search() {
  if (++search_ == 0) {
    nodes_.clear();
    search_ = 1;
  }
  nodes_.resize(std::max<std::size_t>(nodes_.size(), limits_.area()));
  queued_.clear();
  buckets_.clear();
  lowest_ = SIZE_MAX;
  node_at(to_cell(from_)) = {0, search_, kUsualToll};
  push(to_cell(from_), 0);
}

Wayfinder::Node& Wayfinder::visit(const Terrain& terrain, Cell c) {
  Node& node = node_at(c);
  if (node.search == search_) return node;
  const CellRecord seen = terrain.overlay->at(c);
  int toll = 0;
  if (seen.state != Occupancy::kWall) {
    toll = toll_(c);
    for (const Danger& danger : terrain.dangers)
      toll += danger.region.contains(corner_of(c)) ? danger.detour * kUsualToll : 0;
  } else if (doubts_walls_) {
    toll = seen.source == Evidence::kBump ? kFeltWallToll : kSeenWallToll;
  }
  return node = {INT_MAX, search_, static_cast<std::uint16_t>(std::min(toll, kFeltWallToll))};
}

// The estimate is for open floor. A cheaper toll makes it too high, and the route a little longer than it
// need be.
void Wayfinder::push(Cell c, int cost) {
  const Offset gap = goal_cells_.clamp(c) - c;
  const std::size_t estimate =
      cost + kUsualToll * chebyshev(gap) + std::min(magnitude(gap.x), magnitude(gap.y));
  if (estimate >= buckets_.size()) buckets_.resize(estimate + kFeltWallToll, -1);
  queued_.push_back({c, std::exchange(buckets_[estimate], static_cast<int>(queued_.size()))});
  lowest_ = std::min(lowest_, estimate);
}

void Wayfinder::expand(const Terrain& terrain, Cell here) {
  std::array<Node*, 8> around{};
  for (int heading = 0; heading < 8; ++heading) around[heading] = &visit(terrain, here + kCompass[heading]);
  const int so_far = node_at(here).cost;
  for (std::int8_t heading = 0; heading < 8; ++heading) {
    Node& next = *around[heading];
    if (next.toll == 0 || next.is_closed) continue;
    const bool is_diagonal = heading % 2 == 1;
    const auto is_wall = [&](int side) {
      return around[side % 8]->toll == 0 || around[side % 8]->toll >= kSeenWallToll;
    };
    if (is_diagonal && (is_wall(heading - 1) || is_wall(heading + 1))) continue;
    const int cost = so_far + next.toll + (is_diagonal ? 1 : 0);
    if (cost >= next.cost) continue;
    next.cost = cost;
    next.arrival = heading;
    push(here + kCompass[heading], cost);
  }
}

// A cell may be part wall, so all of it must be inside a goal that has room for that.
bool Wayfinder::is_goal(Cell c) const {
  if (!goal_cells_.contains(c)) return false;
  const Rect pixels = pixels_of(c);
  if (std::min(goal_cells_.w, goal_cells_.h) <= 2) return goal_.contains(pixels.clamp(goal_.core.center()));
  return std::ranges::all_of(std::array<Offset, 4>{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
                             [&](Offset d) { return goal_.contains(pixels.origin() + d); });
}

Route Wayfinder::route_to(Cell last, const Terrain& terrain, Overlay& overlay, const NavSettings& settings) {
  const Offset within = from_ - corner_of(to_cell(from_));
  std::vector<WorldPos> path;
  for (Cell c = last; c != to_cell(from_); c = c - kCompass[node_at(c).arrival]) {
    if (doubts_walls_ && overlay.at(c).state == Occupancy::kWall) overlay.erase(c);
    path.push_back(corner_of(c) + within);
  }
  path.push_back(from_);
  std::ranges::reverse(path);
  const WorldPos middle = goal_.core.center();
  if (!goal_.contains(path.back())) path.push_back(pixels_of(last).clamp(middle));
  for (int step = 0; step < kEntryCells * kCellSize; ++step) {
    const WorldPos p = path.back();
    const WorldPos deeper = p + Offset{sign(middle.x - p.x), sign(middle.y - p.y)};
    if (deeper != p && terrain.fits(deeper) && toll_(to_cell(deeper)) < 2 * kUsualToll)
      path.push_back(deeper);
  }
  Route route;
  for (const WorldPos corner : simplify(path, terrain, settings)) route.corners.push_back({corner});
  return route;
}

std::optional<Cell> Wayfinder::pop() {
  const CellRect inside = limits_.grown(-1);
  while (lowest_ < buckets_.size()) {
    if (buckets_[lowest_] < 0) {
      ++lowest_;
      continue;
    }
    const auto [cell, next] = queued_[buckets_[lowest_]];
    buckets_[lowest_] = next;
    if (!std::exchange(node_at(cell).is_closed, true) && inside.contains(cell)) return cell;
  }
  return std::nullopt;
}

std::optional<Plan> Wayfinder::advance(const Terrain& terrain, Overlay& overlay,
                                       const NavSettings& settings) {
  for (std::int64_t budget = std::int64_t{kBudgetShare} * settings.search_budget; budget > 0; --budget) {
    if (const std::optional<Cell> here = pop()) {
      if (is_goal(*here)) return route_to(*here, terrain, overlay, settings);
      expand(terrain, *here);
    } else if (std::exchange(doubts_walls_, true)) {
      return tl::unexpected(PlanError::kUnreachable);
    } else {
      start_search();
    }
  }
  return std::nullopt;
}

// With everywhere as the goal, the search is Dijkstra's.
std::vector<std::optional<int>> Wayfinder::distances(const Terrain& terrain, WorldPos from,
                                                     std::span<const Rect> areas) {
  Rect all = pixels_of(terrain.overlay->bounds()).hull(Rect::around(from, 0));
  std::vector<std::pair<CellRect, std::size_t>> sought;
  for (const Rect area : areas) {
    sought.emplace_back(cells_of(area), sought.size());
    all = all.hull(area);
  }
  begin(*terrain.overlay, from, {all});
  std::vector<std::optional<int>> found(areas.size());
  int reached = 0;
  for (int budget = kMostMeasured; budget > 0 && !sought.empty(); --budget) {
    const std::optional<Cell> here = pop();
    if (!here) return found;
    reached = node_at(*here).cost * kCellSize / kUsualToll;
    std::erase_if(sought, [&](const auto& entry) {
      if (entry.first.contains(*here)) found[entry.second] = reached;
      return found[entry.second].has_value();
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
