// Gets a route from the planner and steers along it, by pure pursuit. It takes any goal.
#pragma once

#include "nav/steering/motion_controller.h"

namespace crewpilot {

class RouteController final : public MotionController {
 public:
  std::optional<Steering> steer(const NavContext& now, Recovery& recovery) override;
  // Whether the present route, which was made for `before`, misses the goal or has since been blocked.
  [[nodiscard]] bool is_stale(const NavContext& now, const Goal& before);

 private:
  // With the bodies that the route was planned round, in place of those in view.
  [[nodiscard]] Terrain planned_terrain(const NavContext& now) const;
  std::optional<Plan> plan(const NavContext& now, Recovery& recovery);

  bool is_planning_ = false;
  std::vector<Rect> bodies_;
  int overlay_revision_ = 0, crowd_revision_ = 0;  // That the route was last checked against.
  int jump_ticks_ = 0;                             // Spent at the mouth of a vent.
};

}  // namespace crewpilot
