// The Among Them player's state, in the terms that logs keep.
#pragma once

#include "bot/among_them/policy_bot.h"
#include "record/tick.h"

namespace crewpilot::among_them {

// What is seen and believed after frame `frame` of a log.
record::Mind mind_of(const Observation& seen, const Beliefs& beliefs, int frame);
// The same, with its intent and its route. It leaves out the walls.
record::Mind mind_of(const PolicyBot& bot, int frame);

// Follows the walls that a bot finds for itself. They are found beside it, so only there need it look.
class FoundWalls {
 public:
  const std::vector<Cell>& update(const Navigator& navigator);

 private:
  int revision_ = 0;
  std::vector<Cell> walls_;
};

}  // namespace crewpilot::among_them
