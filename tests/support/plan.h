// A whole plan in one call, however many ticks' budget it takes.
#pragma once

#include "nav/planning/graph_planner.h"

namespace crewpilot {

inline Plan plan(const Terrain& terrain, WorldPos from, Region goal, bool jumps = false) {
  GraphPlanner planner;
  Overlay unused;
  planner.begin(terrain, from, goal, jumps);
  while (true) {
    if (std::optional<Plan> result = planner.advance(terrain, unused)) return *std::move(result);
  }
}

}  // namespace crewpilot
