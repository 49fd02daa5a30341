// The Persephone player's state, in the terms that logs keep.
#pragma once

#include "bot/persephone/beliefs.h"
#include "record/tick.h"

namespace crewpilot::persephone {

// "red circle"; or "red player", where only the colour is known.
std::string log_name(int player);
std::string log_name(const Who& who);
// Empty if it is not known.
std::string room_name(std::optional<int> room);

// What is seen and believed after frame `frame` of a log.
record::Mind mind_of(const Observation& seen, const Beliefs& beliefs, int frame);

}  // namespace crewpilot::persephone
