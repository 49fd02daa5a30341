// `bake`: makes and checks a map pack, and keeps it in the cache.
#pragma once

#include "engine/context.h"
#include "maps/map.h"

namespace crewpilot::engine {

struct BakeOptions {
  std::string map, output;
};

Result<SharedMap> bake(const Context& context, const BakeOptions& options);

}  // namespace crewpilot::engine
