// The real server's results object.
#pragma once

#include "arena/among_them/results.h"

namespace crewpilot::crewrift {

inline constexpr int kCrewWinScore = 1;
inline constexpr int kImposterWinScore = 3;

// From the scores by slot.
std::string results_json(const std::vector<among_them::Score>& scores);

}  // namespace crewpilot::crewrift
