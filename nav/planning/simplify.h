// Turns a dense path into a few corners.
#pragma once

#include "nav/ground/terrain.h"
#include "nav/settings.h"

namespace crewpilot {

// Douglas-Peucker (1973) that also splits a span which is too long or whose line touches a wall. Only points
// of `path` survive, including both ends. Each step of `path` must itself be clear.
std::vector<WorldPos> simplify(std::span<const WorldPos> path, const Terrain& terrain,
                               const NavSettings& settings);

}  // namespace crewpilot
