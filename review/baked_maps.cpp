#include "review/baked_maps.h"

#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::review {

Result<SharedMap> BakedMaps::baked(const SharedMap& map) {
  if (map->graph.size() > 0 || map->source.bounds().empty()) return map;
  for (const SharedMap& done : done_) {
    if (done->source == map->source) return done;
  }
  if (SharedMap cached = MapCache::of_user().find(map->source)) return done_.emplace_back(std::move(cached));
  Result<Map> made = bake(map->source);
  if (!made) return error_of(made);
  return done_.emplace_back(std::make_shared<const Map>(*std::move(made)));
}

}  // namespace crewpilot::review
