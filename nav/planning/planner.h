// The interface of a planner: from a start and a goal to a route, over as many ticks as that takes.
#pragma once

#include <tl/expected.hpp>

#include "nav/ground/terrain.h"

namespace crewpilot {

using Plan = tl::expected<Route, PlanError>;

class Planner {
 public:
  virtual ~Planner() = default;
  // Called before each plan, to bring whatever the planner keeps of the ground up to date.
  virtual void prepare(const Terrain& /*terrain*/) {}
  // `jumps` allows vents.
  virtual void begin(const Terrain& terrain, WorldPos from, Region goal, bool jumps) = 0;
  // Spends one tick's budget. No answer means "call again", never "blocked". `overlay` is the terrain's, and
  // a planner that doubts walls erases from it those that its route crosses.
  virtual std::optional<Plan> advance(const Terrain& terrain, Overlay& overlay) = 0;

  // Whether a new route may cross a wall.
  [[nodiscard]] virtual bool doubts_walls() const { return false; }
  // Whether the last route may be longer than the one before only because the mover has discovered a wall.
  [[nodiscard]] virtual bool expects_detours() const { return false; }
};

}  // namespace crewpilot
