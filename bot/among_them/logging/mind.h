// The Among Them player's state, in the terms that logs keep.
#pragma once

#include "bot/among_them/policy_bot.h"
#include "record/tick.h"

namespace crewpilot::among_them {

// What is seen and believed after frame `frame` of a log.
record::Mind mind_of(const Observation& seen, const Beliefs& beliefs, int frame);
// The same, with its intent and its route. It leaves out the walls.
record::Mind mind_of(const PolicyBot& bot, int frame);

// Keeps the evidence behind the suspicions, which is slow to work out, until they change.
class ShownEvidence {
 public:
  const std::vector<record::Evidence>& update(const Beliefs& beliefs, int frame);

 private:
  std::tuple<int, int, Lineup> shown_;  // The game, the posterior's revision, and its lineup.
  std::vector<record::Evidence> evidence_;
};

// Follows the walls that a bot finds for itself. They are found beside it, so only there need it look.
class FoundWalls {
 public:
  const std::vector<Cell>& update(const Navigator& navigator);

 private:
  int revision_ = 0;
  std::vector<Cell> walls_;
};

}  // namespace crewpilot::among_them
