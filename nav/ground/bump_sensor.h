// Detects unseen walls from moves that fail, sooner than the stuck detector would.
#pragma once

#include <array>
#include <optional>

#include "nav/steering/motion_model.h"

namespace crewpilot {

class BumpSensor {
 public:
  // For each frame that the model has observed; one answer an axis. A wall leaves the velocity as it was, so
  // an axis is blocked if it goes nowhere at speed. One failed move is not a wall: it must fail again.
  std::array<std::optional<Bump>, 2> feel(const MotionModel& model);
  void reset() { *this = {}; }

 private:
  struct Axis {
    WorldPos from;
    int way = 0;
    int ticks = 0;
    int owed = 0;  // How far it should have gone, in 1/scale pixel.
  };

  std::optional<WorldPos> last_;
  std::array<Axis, 2> axes_;
};

}  // namespace crewpilot
