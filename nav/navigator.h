// Goal to direction, one tick at a time. It joins a planner, the controllers and recovery:
// docs/navigation.md.
#pragma once

#include <map>

#include "nav/recovery/recovery.h"
#include "nav/steering/lookahead_controller.h"
#include "nav/steering/route_controller.h"

namespace crewpilot {

class Navigator {
 public:
  // It starts with a GraphPlanner on the map's waypoints.
  Navigator(SharedMap map, Footprint footprint = {}, const NavSettings& settings = {});
  void use_planner(std::unique_ptr<Planner> planner);
  // For ground with no baked graph: use a planner that grows one from the overlay.
  void grow_graph();

  // For a solid mover, before each observe(): the others that the frame shows.
  void see_bodies(std::span<const Body> bodies) { crowd_.see(bodies); }
  // For each frame: observe(), then perhaps steer(), then press() with what was really sent.
  void observe(const MoverState& mover);
  // The mover must be located. The route is planned again if a change of `dangers` makes it dearer.
  Steering steer(const Goal& goal, std::span<const Danger> dangers = {});
  void press(Offset direction) { model_.press(direction); }

  // Forgets the goal and the bans, but not what it has learned of the ground and the server.
  void reset();
  // Each ban of one id lasts twice as long as the last, so that a hopeless goal cannot starve the others.
  void ban(int id);
  [[nodiscard]] bool is_banned(int id) const;

  [[nodiscard]] Terrain terrain() const {
    return {map_.get(), &overlay_, footprint_, {}, tick_, crowd_.areas()};
  }
  [[nodiscard]] Overlay& overlay() { return overlay_; }
  [[nodiscard]] const MotionModel& motion() const { return model_; }
  // Null when there is none.
  [[nodiscard]] const Route* route() const { return trip_.follower ? &trip_.follower->route() : nullptr; }
  // The point that it last steered for, on the way to this goal.
  [[nodiscard]] std::optional<WorldPos> aim() const { return trip_.aim; }
  [[nodiscard]] int plans_made() const { return plans_made_; }

 private:
  struct Ban {
    int until = 0, count = 0;
  };
  // Everything that belongs to one goal, so that none of it can outlive that goal.
  struct Trip {
    std::optional<Goal> goal;
    std::optional<RouteFollower> follower;
    std::optional<WorldPos> aim;
    LookaheadController lookahead;
    FlightController flight;
    RouteController pursuit;
    Recovery recovery;
  };

  void set_dangers(std::span<const Danger> dangers);

  SharedMap map_;
  Footprint footprint_;
  NavSettings settings_;
  Overlay overlay_;
  MotionModel model_;
  GroundLearner learner_;
  Crowd crowd_;
  std::unique_ptr<Planner> planner_;
  std::vector<Danger> dangers_;
  std::map<int, Ban> bans_;
  Trip trip_;
  int tick_ = 0, last_steered_ = 0;
  int plans_made_ = 0;
};

}  // namespace crewpilot
