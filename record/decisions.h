// Picks out the ticks on which a bot changed its mind.
#pragma once

#include "record/tick.h"

namespace crewpilot::record {

class DecisionFinder {
 public:
  // Takes every tick in order. A new stage or reason always counts, and so does a goal far from the last. New
  // scores alone count once a second, since a chase changes them on every frame.
  std::optional<Decision> see(const Tick& tick);

 private:
  Decision last_;
};

}  // namespace crewpilot::record
