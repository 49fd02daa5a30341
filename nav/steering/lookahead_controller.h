// Steers to a station in the least time, by trying the game's own physics a little way ahead.
#pragma once

#include "base/random.h"
#include "nav/planning/station_distance.h"
#include "nav/steering/motion_controller.h"

namespace crewpilot {

// Model predictive control by random search. It keeps a list of directions for the next ticks, tries a few
// changes to it on each tick, and keeps those that end nearer. So it holds its speed through corners and
// along walls. The distance fields know only the map, so it declines a walk with any danger, trouble or
// learned wall.
class LookaheadController final : public MotionController {
 public:
  std::optional<Steering> steer(const NavContext& now, Recovery& recovery) override;

 private:
  static constexpr int kHorizon = 20;
  using Moves = std::array<Offset, kHorizon>;
  struct Outcome {
    int cost = 0;
    WorldPos end;
    bool arrives = false;
  };

  struct Target {
    StationDistance station;
    std::optional<StationDistance> next;  // The station after, which decides where best to touch this one.
    int nearest_exit = 0;                 // About the least distance from this station to that.
  };

  // The state before each move of a list.
  struct Step {
    Motion motion;
    int lateness = 0;
  };
  struct Trace {
    std::array<Step, kHorizon> steps;
    int length = 0;  // The moves that are made before the list arrives.
  };

  // It starts at the move `first`, from that state of `trace`, and fills in the later ones. It gives up a
  // list that falls well behind `rival`, if there is one.
  static Outcome try_out(const NavContext& now, const Target& target, const Moves& moves, int first,
                         Trace& trace, const Trace* rival);
  void improve(const NavContext& now, const Target& target);
  Moves changed();

  Moves moves_{};
  Outcome best_;
  bool started_ = false;
  Random random_{1};
};

}  // namespace crewpilot
