// Puts a bot's suspicions, and the evidence behind them, in order for the viewer and the story.
#pragma once

#include "record/tick.h"

namespace crewpilot::review {

// The most suspected first, and then, at 0, anyone else on whom there is evidence.
std::vector<record::Score> suspects_in(const record::Mind& mind);
// The heaviest first, whichever way it points.
std::vector<record::Evidence> evidence_on(const record::Mind& mind, std::string_view who);
// "+2.3", or "−0.4".
std::string weight_text(double weight);

}  // namespace crewpilot::review
