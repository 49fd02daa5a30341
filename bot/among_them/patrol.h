// Walks the stations, least recently seen first. Crew do it to find tasks and bodies, imposters to find crew.
#pragma once

#include "bot/among_them/policy.h"
#include "nav/explorer.h"

namespace crewpilot::among_them {

class Patrol {
 public:
  // For every decision, whatever it turns out to be, so that places seen in passing count.
  void look(const Situation& now);
  // With no station to be had, it goes back to the spawn ring, and then moves about it.
  Intent next(const Situation& now, std::string_view reason);

 private:
  std::optional<Explorer> explorer_;
  std::optional<int> place_;
  Offset roaming_;
};

}  // namespace crewpilot::among_them
