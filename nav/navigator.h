// Goal to direction, one tick at a time: plans, follows, and gets itself unstuck.
#pragma once

#include <map>
#include <string_view>

#include "nav/exploring/graph_grower.h"
#include "nav/ground/crowd.h"
#include "nav/ground/ground_learner.h"
#include "nav/planning/graph_planner.h"
#include "nav/planning/unmapped_planner.h"
#include "nav/steering/lookahead_controller.h"
#include "nav/steering/motion_model.h"
#include "nav/steering/route_follower.h"
#include "nav/steering/stuck_detector.h"

namespace crewpilot {

struct Goal {
  int id = 0;  // The same for as long as it is the same target, even one that moves.
  Region region;
  bool jumps = false;    // It may use vents.
  bool retreat = false;  // It ignores dangers.
  // If the region is one of the map's stations, naming it gets the racing line, which ends well for the next.
  int station = -1, next_station = -1;
  int approached = -1;  // The body that it is walking up to, and so not round.
};

enum class Progress {
  kPlanning,
  kMoving,
  kAtJump,  // At the mouth of a vent that the route takes; the caller presses the game's button for it.
  kRecovering,
  kArrived,  // A button pressed now will find the mover inside the goal, and it will stay there.
  kNoRoute,
  kGaveUp,  // After these two, the goal is banned for a while.
};
std::string_view name_of(Progress progress);

struct Drive {
  Offset direction;
  Progress progress = Progress::kMoving;
};

class Navigator {
 public:
  Navigator(SharedMap map, Footprint footprint = {}, const NavSettings& settings = {});

  // For ground with no baked graph: builds one from the overlay, whenever a plan finds that it has changed.
  void grow_graph() { grower_.emplace(); }
  // For a whole ship with no map: plans on the overlay's cells, at these tolls.
  void explore(UnmappedPlanner::Toll toll) { unmapped_planner_.emplace(std::move(toll)); }
  // For a solid mover, before each observe(): the others that the frame shows.
  void see_bodies(std::span<const Body> bodies) { crowd_.see(bodies); }

  // For each frame: observe(), then perhaps drive(), then press() with what was really sent.
  void observe(const Fix& fix);
  // The mover must be located.
  Drive drive(const Goal& goal);
  void press(Offset direction) { model_.press(direction); }

  // Forgets the goal, the bans and the dangers. What it knows of the ground and the server stays.
  void reset();
  // Each ban of one id lasts twice as long as the last, so that a hopeless goal cannot starve the others.
  void ban(int id);
  [[nodiscard]] bool is_banned(int id) const;
  // They count from the next plan.
  void set_dangers(std::vector<Danger> dangers) { dangers_ = std::move(dangers); }

  [[nodiscard]] Terrain terrain() const {
    return {map_.get(), &overlay_, footprint_, {}, tick_, crowd_.areas()};
  }
  [[nodiscard]] Overlay& overlay() { return overlay_; }
  [[nodiscard]] const MotionModel& motion() const { return model_; }
  [[nodiscard]] const NavSettings& settings() const { return settings_; }
  // Null when there is none.
  [[nodiscard]] const Route* route() const { return trip_.follower ? &trip_.follower->route() : nullptr; }
  // The point that it last steered for, on this trip.
  [[nodiscard]] std::optional<WorldPos> aim() const { return trip_.aim; }
  [[nodiscard]] int plans_made() const { return plans_made_; }

 private:
  struct Ban {
    int until = 0;
    int count = 0;
  };
  struct Sidestep {
    Offset direction;
    WorldPos from;
    int until = 0;
  };
  // All that belongs to one goal, so that none of it can outlive that goal.
  struct Trip {
    std::optional<Goal> goal;
    std::optional<RouteFollower> follower;
    std::optional<LookaheadController> lookahead;
    std::optional<WorldPos> aim;
    bool planning = false;
    int overlay_revision = 0;
    StuckDetector detector;
    int failures = 0;
    int walls_learned = 0;
    std::optional<Sidestep> sidestep;
    std::vector<Danger> trouble_spots;
    int closest = INT_MAX;  // The least distance that was left along a route.
    int idle_ticks = 0;     // Since it last got closer.
    int jump_ticks = 0;
    int detours = 0;  // That a wayfinder has had to make.

    std::vector<Rect> bodies;  // Those that the route was planned round.
    int crowd_revision = 0;
    WorldPos stood_at;
    int stood_ticks = 0;
    int shoves = 0;  // How often a body has stopped it.
    int ways_out = 0;
  };

  // The terrain with the bodies that the route was planned round, in place of those there are now.
  [[nodiscard]] Terrain planned_terrain() const;
  [[nodiscard]] bool is_stopped(int ticks);
  std::optional<Drive> walk_out();
  std::optional<Drive> give_way(Offset pushing);
  [[nodiscard]] int margin() const;
  [[nodiscard]] bool has_arrived(const Motion& upcoming) const;
  [[nodiscard]] bool route_is_stale(const Goal& goal);
  std::optional<Plan> replan(WorldPos from);
  std::optional<Plan> find_way(WorldPos from);
  [[nodiscard]] std::vector<Danger> avoided() const;
  std::optional<Drive> race(const Motion& upcoming);
  Drive follow(const Motion& upcoming);
  Drive watch(Drive drive, int remaining);
  Drive recover(StuckDetector::Verdict verdict, Offset pushing);
  Drive give_up(Progress why);

  SharedMap map_;
  Footprint footprint_;
  NavSettings settings_;
  Overlay overlay_;
  MotionModel model_;
  GroundLearner learner_;
  GraphPlanner planner_;
  std::optional<GraphGrower> grower_;
  std::optional<UnmappedPlanner> unmapped_planner_;
  Crowd crowd_;
  std::vector<Danger> dangers_;
  std::map<int, Ban> bans_;
  Trip trip_;
  bool flying_ = false;
  int tick_ = 0;
  int last_drive_tick_ = 0;
  int plans_made_ = 0;
};

}  // namespace crewpilot
