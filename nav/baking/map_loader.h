// From a `--map` argument to a baked map, by way of the user's cache.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "maps/map.h"

namespace crewpilot {

// Baked packs, named by what they were baked from. A fault in it never stops a map from loading.
class MapCache {
 public:
  MapCache() = default;  // Keeps nothing.
  explicit MapCache(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // In $XDG_CACHE_HOME, or ~/.cache.
  static MapCache of_user();

  // Null if it is not there.
  [[nodiscard]] SharedMap find(const MapSource& source) const;
  Result<void> keep(const Map& map) const;
  // The most recently used first.
  [[nodiscard]] std::vector<std::filesystem::path> packs() const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const MapSource& source) const;
  std::filesystem::path folder_;
};

// Takes a pack, a map's JSON file, or a folder that holds map.json directly or in data/. An empty argument
// gives our own ship.
Result<SharedMap> load_map(const std::string& argument, const MapCache& cache = MapCache::of_user());
// The same, or a pack that a bot learned, which has no ground.
Result<SharedMap> load_bot_map(const std::string& argument, const MapCache& cache = MapCache::of_user());

// The maps that a client's frames may be drawn from: the one named, or else the cached ones and our own ship.
// Only the most recent are loaded, and the rest are in `Map::older`.
// With `art_alone`, it is the sprites and font of the named map or of our ship, and the cache is not used.
Result<std::vector<SharedMap>> load_candidates(const std::string& argument, bool art_alone,
                                               const MapCache& cache = MapCache::of_user());

}  // namespace crewpilot
