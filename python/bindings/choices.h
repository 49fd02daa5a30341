// What a Python policy returns.
#pragma once

#include "bot/among_them/policy.h"
#include "record/tick.h"

namespace crewpilot::python {

// The policy's own words. A Why holds only literals, so these replace it when a log is written.
struct OwnWhy {
  std::optional<std::string> stage, reason;
  std::optional<std::vector<record::Score>> scores;
};

struct PythonIntent {
  among_them::Intent plain;
  OwnWhy own;
};

struct PythonBallot {
  among_them::Ballot plain;
  OwnWhy own;
};

using Xy = std::pair<int, int>;
inline Xy place_of(WorldPos p) { return {p.x, p.y}; }
// Throws a ValueError if it is far beyond any map.
WorldPos position_of(Xy place);

}  // namespace crewpilot::python
