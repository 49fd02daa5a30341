// Bakes the maps that logs hold, each only once.
#pragma once

#include <vector>

#include "base/result.h"
#include "maps/map.h"

namespace crewpilot::review {

class BakedMaps {
 public:
  // It takes a map from the user's cache if it is there, and never adds one. A baked map comes back as it is.
  Result<SharedMap> baked(const SharedMap& map);

 private:
  std::vector<SharedMap> done_;
};

}  // namespace crewpilot::review
