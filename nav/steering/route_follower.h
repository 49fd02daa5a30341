// From a route and the mover's momentum to a direction to hold.
#pragma once

#include "game/physics.h"
#include "nav/ground/terrain.h"
#include "nav/settings.h"

namespace crewpilot {

// Hold, coast or brake on one axis: whichever would stop nearest to a point `gap` pixels away.
int steer_axis(const Physics& physics, int gap, int velocity, int carry);

Offset steer_toward(const Physics& physics, const Motion& motion, WorldPos target);

// Tracks how far along a route the mover is, from its positions alone and never from buttons or time.
class RouteFollower {
 public:
  explicit RouteFollower(Route route) : route_(std::move(route)) {}

  // A point a little way along the route that `from` can see. Nothing if `from` is off the route.
  std::optional<WorldPos> aim(const Terrain& terrain, WorldPos from, int reach, const NavSettings& settings);

  // Pixels left to walk, as of the last aim().
  [[nodiscard]] int remaining() const { return route_.length(leg_) - along_; }
  // The corner at which walking ends: the goal, or the mouth of a vent.
  [[nodiscard]] WorldPos walk_end() const { return route_.corners[last_walked()].at; }
  [[nodiscard]] bool ends_in_jump() const { return last_walked() + 1 < route_.corners.size(); }
  // Whether the part still to be walked touches no wall.
  [[nodiscard]] bool is_clear(const Terrain& terrain) const;
  // What that part costs beyond the time.
  [[nodiscard]] int penalty(const Terrain& terrain) const;
  [[nodiscard]] const Route& route() const { return route_; }

 private:
  [[nodiscard]] std::size_t last_walked() const;
  [[nodiscard]] WorldPos point_ahead(int distance) const;

  Route route_;
  std::size_t leg_ = 0;  // It runs from this corner to the next.
  int along_ = 0;        // Steps along that leg.
};

}  // namespace crewpilot
