// The interface of a controller, which chooses one tick's direction, and what it has to work with.
#pragma once

#include "nav/goal.h"
#include "nav/ground/crowd.h"
#include "nav/ground/ground_learner.h"
#include "nav/planning/planner.h"
#include "nav/steering/motion_model.h"
#include "nav/steering/route_follower.h"

namespace crewpilot {

// The navigator's state on one tick.
struct NavContext {
  const NavSettings& settings;
  const Goal& goal;
  std::span<const Danger> dangers;  // The policy's.
  Terrain terrain;                  // With the bodies in view, and no dangers.
  const Crowd& crowd;
  Motion upcoming;  // What a button pressed now will find.
  int margin = 0;   // How many pixels inside the goal to stop, in case the prediction is wrong.

  // The rest may be changed.
  MotionModel& model;
  Overlay& overlay;
  GroundLearner& learner;
  Planner& planner;
  std::optional<RouteFollower>& follower;  // The present route. Resetting it forces a new plan.
  std::optional<WorldPos>& aim;
  int& plans_made;
};

class Recovery;

// Each controller is made afresh for each goal.
class MotionController {
 public:
  virtual ~MotionController() = default;
  // No answer leaves the tick to the next controller. One that walks passes its answer through `recovery`.
  virtual std::optional<Steering> steer(const NavContext& now, Recovery& recovery) = 0;
};

// A ghost goes straight through walls.
class FlightController final : public MotionController {
 public:
  std::optional<Steering> steer(const NavContext& now, Recovery& /*recovery*/) override {
    if (!now.model.flying()) return std::nullopt;
    const Rect inner = now.goal.region.core.grown(-3);
    now.aim = inner.empty() ? now.goal.region.core.center() : inner.clamp(now.upcoming.position);
    return Steering{steer_toward(now.model.physics(), now.upcoming, *now.aim)};
  }
};

}  // namespace crewpilot
