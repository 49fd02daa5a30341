// The pictures of a setup's games: charts as SVG elements, and the two PNG files of a heat map.
#pragma once

#include <span>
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

// The map in dim greys, out to the grid's edges. The heat is laid over it by adding their light.
std::string ground_png(const Map& map, selfplay::HeatGrid grid);
// A pixel a square: black for none, and from purple to pale yellow as the root of its count, up to `most`.
std::string heat_png(std::span<const selfplay::HotSquare> squares, std::uint32_t most,
                     selfplay::HeatGrid grid);

}  // namespace crewpilot::review
