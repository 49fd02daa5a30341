// Steers to a station in the least time, by trying the game's own physics a little way ahead.
#pragma once

#include <optional>

#include "base/random.h"
#include "game/physics.h"
#include "nav/planning/station_distance.h"

namespace crewpilot {

struct Race {
  const Map& map;
  const Physics& physics;
  StationDistance course;
  std::optional<StationDistance>
      next;  // Where the mover goes afterward, which decides where it touches this station.
  bool flying = false;
  int margin = 0;  // How far inside it must stop, when its moves are not sure.
};

// It keeps a list of directions for the next ticks. On each tick it tries a few changes to the list, and
// keeps those that end nearer. That finds the racing line, and that a wall can be leant on with no loss of
// speed.
class LookaheadController {
 public:
  // On ice, stopping needs a longer look ahead than this takes.
  static bool suits(const Physics& physics);

  // The direction to hold now, for a mover whose next button will find it in this state.
  Offset steer(const Race& race, const Motion& motion, int tries);
  // Where the list ends.
  [[nodiscard]] WorldPos aim() const { return best_.end; }

 private:
  static constexpr int kHorizon = 20;
  using Moves = std::array<Offset, kHorizon>;
  struct Outcome {
    int cost = 0;
    WorldPos end;
    bool arrives = false;
  };

  static Outcome try_out(const Race& race, Motion motion, const Moves& moves, int nearest_exit);
  Moves changed();

  Moves moves_{};
  Outcome best_;
  bool started_ = false;
  Random random_{1};
};

}  // namespace crewpilot
