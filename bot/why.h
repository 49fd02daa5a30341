// The explanation that every decision carries, for the log and the viewer.
#pragma once

#include <boost/container/static_vector.hpp>
#include <string_view>

namespace crewpilot {

// One option that was weighed: a station and its tour's length, or a player and its guilt.
struct Weighed {
  int option = 0;
  int score = 0;
};

// Its room is fixed, so that a decision need not allocate. Of more options than that, show the best.
using Scores = boost::container::static_vector<Weighed, 48>;

// The two texts are literals.
struct Why {
  std::string_view stage, reason;
  Scores scores;
};

}  // namespace crewpilot
