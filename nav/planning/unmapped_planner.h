// Plans across a whole ship that is only partly known, often enough to follow every discovery.
#pragma once

#include <functional>

#include "nav/planning/planner.h"
#include "nav/settings.h"

namespace crewpilot {

// A* over the overlay's cells, for a mover of one pixel. There is no graph to shorten the search, and any
// frame may show a wall across the route, so it keeps its nodes in one flat array and its queue in buckets.
// Away from the route's ends, a block of cells with nothing in the way is one node.
class UnmappedPlanner final : public Planner {
 public:
  // What crossing a cell costs, from 1 to kBumpCost, where kUsualCost is open floor. Any wall may be
  // imagined, so a wall has a finite cost, of kLeastWallCost or more.
  using CellCost = std::function<int(Cell)>;
  static constexpr int kUsualCost = 10, kLeastWallCost = 100, kBumpCost = 60000;

  explicit UnmappedPlanner(CellCost cost_of, const NavSettings& settings = {})
      : cost_of_(std::move(cost_of)), settings_(settings) {}

  // The terrain must have an overlay. No vents are known, so `jumps` has no effect.
  void begin(const Terrain& terrain, WorldPos from, Region goal, bool /*jumps*/) override;
  std::optional<Plan> advance(const Terrain& terrain, Overlay& overlay) override;
  [[nodiscard]] bool doubts_walls() const override { return true; }
  // A route through a wall that the mover has bumped into is a last resort, and no discovery.
  [[nodiscard]] bool expects_detours() const override { return !doubted_bumps_; }

  // How far each of `areas` is, in pixels of open floor. It abandons any plan in progress.
  std::vector<int> distances(const Terrain& terrain, WorldPos from, std::span<const Rect> areas);

 private:
  struct Node {
    int cost = 0;                        // From the start.
    std::uint16_t search = 0;            // The other fields are valid only if this equals search_.
    std::uint16_t weight = 0;            // The cell's own cost, with dangers.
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
  Route route_to(Cell last, const Terrain& terrain, Overlay& overlay);

  CellCost cost_of_;
  NavSettings settings_;
  WorldPos from_;
  Region goal_;
  CellRect goal_cells_, limits_;
  bool doubted_bumps_ = false;
  std::uint16_t search_ = 0;
  std::vector<Node> nodes_;
  std::vector<Queued> queued_;
  std::vector<int> buckets_;  // By estimated cost: an index into queued_, or -1.
  std::size_t lowest_ = 0;
};

}  // namespace crewpilot
