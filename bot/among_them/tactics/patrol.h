// Walks the stations, least recently seen first. Crew do it to find tasks and bodies, imposters to find crew.
// On a ship with no map it walks all the open ground that it has seen, and so sees more.
#pragma once

#include "bot/among_them/policy.h"
#include "maps/sparse_grid.h"
#include "nav/exploring/explorer.h"

namespace crewpilot::among_them {

class Patrol {
 public:
  // For every decision, whatever it turns out to be, so that places seen in passing count.
  void look(const Situation& now);
  // With no station to be had, it goes back to the spawn ring, and then moves about it.
  Intent next(const Situation& now, std::string_view reason);

 private:
  void add_open_ground(const Situation& now);

  std::optional<Explorer> explorer_;
  SparseGrid<Cell, bool> squares_;  // Those that have a place in the sweep.
  int stations_ = 0;                // The first places.
  std::optional<int> place_;
  Offset roaming_;
};

}  // namespace crewpilot::among_them
