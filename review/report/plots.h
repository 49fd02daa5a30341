// The charts of a setup's games, as SVG elements.
#pragma once

#include <string>

#include "selfplay/results/summary.h"

namespace crewpilot::review {

struct PlottedRate {
  Side role;
  std::string player;  // It may be empty.
  selfplay::Estimate rate;
};
// A row for each, with its interval.
std::string win_rate_plot(const GameDefinition& game, const std::vector<PlottedRate>& rates);
// A histogram, stacked by outcome. There must be a game.
std::string length_plot(const selfplay::Summary& summary);

}  // namespace crewpilot::review
