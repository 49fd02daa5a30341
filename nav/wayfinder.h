// Plans across a whole ship that is only partly known, often enough to follow every discovery.
#pragma once

#include <functional>

#include "nav/planner.h"

namespace crewpilot {

// A* over the overlay's cells, for a mover of one pixel. There is no graph to shorten the search, and any
// frame may show a wall across the route, so it keeps its nodes in one flat array and its queue in buckets.
class Wayfinder {
 public:
  // What crossing a cell costs, from 1 to kMostToll, where kUsualToll is open floor.
  using Toll = std::function<int(Cell)>;
  static constexpr int kUsualToll = 10, kMostToll = 390;

  explicit Wayfinder(Toll toll) : toll_(std::move(toll)) {}

  void begin(const Overlay& overlay, WorldPos from, Region goal);
  // As Planner::advance(). Walls that were only seen or felt may be imagined, so if they leave no way, it
  // takes the one through the least of them, and erases those from the overlay, which must be the terrain's.
  std::optional<Plan> advance(const Terrain& terrain, Overlay& overlay, const NavSettings& settings);
  // Whether the last route needed that.
  [[nodiscard]] bool doubted_walls() const { return doubts_walls_; }

  // How far each of `areas` is, in pixels of open floor; nothing where the walls leave no way. It ends any
  // plan.
  std::vector<std::optional<int>> distances(const Terrain& terrain, WorldPos from,
                                            std::span<const Rect> areas);

 private:
  struct Node {
    int cost = 0;
    std::uint16_t search = 0;  // The rest is valid if this is the present one.
    std::uint16_t toll = 0;    // 0 for a wall.
    std::int8_t arrival = -1;  // An index into kCompass.
    bool is_closed = false;
  };
  struct Queued {
    Cell cell;
    int next = -1;  // In its bucket.
  };

  void start_search();
  Node& node_at(Cell c) { return nodes_[(c.y - limits_.y) * limits_.w + c.x - limits_.x]; }
  Node& visit(const Terrain& terrain, Cell c);
  void push(Cell c, int cost);
  std::optional<Cell> pop();
  void expand(const Terrain& terrain, Cell here);
  [[nodiscard]] bool is_goal(Cell c) const;
  Route route_to(Cell last, const Terrain& terrain, Overlay& overlay, const NavSettings& settings);

  Toll toll_;
  WorldPos from_;
  Region goal_;
  CellRect goal_cells_, limits_;
  bool doubts_walls_ = false;
  std::uint16_t search_ = 0;
  std::vector<Node> nodes_;
  std::vector<Queued> queued_;
  std::vector<int> buckets_;  // By estimate: the last that was queued, or -1.
  std::size_t lowest_ = 0;
};

}  // namespace crewpilot
