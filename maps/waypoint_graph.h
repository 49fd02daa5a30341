// Waypoints in world pixels, and the ways between them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.h"

namespace crewpilot {

// Walking distances in pixels (the longer axis of each leg), by waypoint.
using Distances = std::vector<std::uint16_t>;
inline constexpr std::uint16_t kNoDistance = 65535;

class WaypointGraph {
 public:
  static constexpr int kMaxNodes = 20000;  // Baking refuses a floor so ragged as to need more.

  struct Edge {
    int to = 0;
    bool jump = false;  // A vent or the like: one way, and not walked.
    friend bool operator==(Edge, Edge) = default;
  };

  [[nodiscard]] int size() const { return static_cast<int>(points_.size()); }
  [[nodiscard]] WorldPos point(int node) const { return points_[node]; }
  [[nodiscard]] std::span<const Edge> edges(int node) const { return edges_[node]; }
  // In a straight line, through any wall. The graph must not be empty.
  [[nodiscard]] int nearest(WorldPos p) const;
  // Without vents.
  [[nodiscard]] Distances distances_from(int source) const;

  // Returns the node at `p`, which is new unless there is one already.
  int add(WorldPos p);
  void connect(int a, int b);  // Both ways, in a straight line.
  void add_edge(int from, Edge edge);

  friend bool operator==(const WaypointGraph&, const WaypointGraph&) = default;

 private:
  std::vector<WorldPos> points_;
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace crewpilot
