// Charts of a setup's games, as SVG elements.
#pragma once

#include <string>

#include "selfplay/results/summary.h"

namespace crewpilot::review {

// A row for each policy in each role, with its interval.
std::string win_rate_plot(const selfplay::Summary& summary);
// A histogram, stacked by outcome. There must be a game.
std::string length_plot(const selfplay::Summary& summary);

}  // namespace crewpilot::review
