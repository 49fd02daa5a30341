#include "nav/planning/route.h"

namespace crewpilot {

int Route::length(std::size_t first) const {
  int total = 0;
  for (std::size_t i = first + 1; i < corners.size(); ++i) {
    if (!corners[i].jump) total += chebyshev(corners[i].at - corners[i - 1].at);
  }
  return total;
}

}  // namespace crewpilot
