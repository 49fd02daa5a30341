// Plans across a whole ship that is only partly known, often enough to follow every discovery.
#pragma once

#include <functional>

#include "nav/planning/graph_planner.h"

namespace crewpilot {

// A* over the overlay's cells, for a mover of one pixel. There is no graph to shorten the search, and any
// frame may show a wall across the route, so it keeps its nodes in one flat array and its queue in buckets.
// Away from the route's ends, a block of cells with nothing in the way is one node.
class UnmappedPlanner {
 public:
  // What crossing a cell costs, from 1 to kBumpToll, where kUsualToll is open floor. Any wall may be
  // imagined, so a wall has a toll too, of kLeastWallToll or more.
  using Toll = std::function<int(Cell)>;
  static constexpr int kUsualToll = 10, kLeastWallToll = 100, kBumpToll = 60000;

  explicit UnmappedPlanner(Toll toll) : toll_(std::move(toll)) {}

  void begin(const Overlay& overlay, WorldPos from, Region goal);
  // As GraphPlanner::advance(). It erases the walls that the route crosses from the overlay, which must be
  // the terrain's.
  std::optional<Plan> advance(const Terrain& terrain, Overlay& overlay, const NavSettings& settings);
  // Whether the last route crosses a wall that the mover has bumped into.
  [[nodiscard]] bool doubted_bumps() const { return doubted_bumps_; }

  // How far each of `areas` is, in pixels of open floor. It ends any plan.
  std::vector<int> distances(const Terrain& terrain, WorldPos from, std::span<const Rect> areas);

 private:
  struct Node {
    int cost = 0;
    std::uint16_t search = 0;  // The rest is valid if this is the present one.
    std::uint16_t toll = 0;
    std::int8_t back_x = 0, back_y = 0;  // To the node before.
    bool is_closed = false;
    bool is_merged = false;  // The middle cell of its block stands for it.
  };
  struct Queued {
    Cell cell;
    int next = -1;  // In its bucket.
  };

  Node& node_at(Cell c) { return nodes_[(c.y - limits_.y) * limits_.w + c.x - limits_.x]; }
  void load_block(const Terrain& terrain, CellRect block);
  Node& visit(const Terrain& terrain, Cell c);
  void push(Cell c, int cost);
  std::optional<Cell> pop(const Terrain& terrain);
  void relax(Cell here, Cell next);
  void expand_block(const Terrain& terrain, Cell here);
  void expand(const Terrain& terrain, Cell here);
  [[nodiscard]] bool is_goal(Cell c) const;
  Route route_to(Cell last, const Terrain& terrain, Overlay& overlay, const NavSettings& settings);

  Toll toll_;
  WorldPos from_;
  Region goal_;
  CellRect goal_cells_, limits_;
  bool doubted_bumps_ = false;
  std::uint16_t search_ = 0;
  std::vector<Node> nodes_;
  std::vector<Queued> queued_;
  std::vector<int> buckets_;  // By estimate: the last that was queued, or -1.
  std::size_t lowest_ = 0;
};

}  // namespace crewpilot
