#include "record/decisions.h"

namespace crewpilot::record {
namespace {

constexpr int kElsewhere = 32;  // Pixels.

}  // namespace

std::optional<Decision> DecisionFinder::see(const Tick& tick) {
  const Mind& mind = tick.mind;
  if (!tick.acted) return std::nullopt;
  const std::optional<WorldPos> goal = mind.route.empty() ? std::nullopt : std::optional(mind.route.back());
  const bool moved = goal && (!last_.goal || chebyshev(*goal - *last_.goal) > kElsewhere);
  const bool rescored = mind.scores != last_.scores && tick.number - last_.frame >= kTicksPerSecond;
  if (mind.stage == last_.stage && mind.reason == last_.reason && !moved && !rescored) return std::nullopt;
  last_ = {tick.number, mind.stage, mind.reason, mind.scores, mind.position, goal};
  return last_;
}

}  // namespace crewpilot::record
