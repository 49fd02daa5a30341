#include "nav/planning/station_distance.h"

namespace crewpilot {

// The path keeps its heading for as long as the distance falls, so that it has few corners.
std::vector<WorldPos> StationDistance::path_from(WorldPos p) const {
  std::vector<WorldPos> path;
  if (left(p) == kFar) return path;
  path.reserve(left(p) + 1);
  path.push_back(p);
  for (int heading = 0, distance = left(p); distance > 0; --distance) {
    constexpr std::array kTurns = {0, 1, 7, 2, 6, 3, 5, 4};
    const auto* turn = std::ranges::find_if(
        kTurns, [&](int by) { return left(p + kCompass[(heading + by) % 8]) < distance; });
    if (turn == kTurns.end()) return {};
    heading = (heading + *turn) % 8;
    path.push_back(p = p + kCompass[heading]);
  }
  return path;
}

}  // namespace crewpilot
