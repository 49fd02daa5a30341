#include "nav/baking/map_loader.h"

#include <cstdlib>

#include "base/files.h"
#include "maps/builtin/builtin.h"
#include "maps/importing/import.h"
#include "maps/packs/older_maps.h"
#include "maps/packs/pack.h"
#include "nav/baking/bake.h"

namespace crewpilot {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kPackExtension = ".pack";
constexpr std::size_t kMostLoaded = 4;  // Each takes about 4 MB.

Result<SharedMap> share(Result<Map> map, const fs::path& file) {
  if (!map) return bad_input("{}: {}", file.string(), map.error().message);
  return std::make_shared<const Map>(*std::move(map));
}

Result<SharedMap> open_pack(std::string_view bytes, const fs::path& file) {
  Result<Map> map = decode_pack(bytes, file.string());
  if (!map) return error_of(map);
  if (map->source.lacks_picture())
    return bad_input("{}: it has no picture; bake a map from the game's own files", file.string());
  const bool is_finished = map->graph.size() > 0 || !map->source.charts.empty();
  return share(is_finished ? std::move(map) : bake(std::move(map->source)), file);
}

// Null unless it is a whole map.
SharedMap open_cached(const fs::path& file) {
  const SharedMap map = read_file(file, kMaxMapFileBytes)
                            .and_then([&](const std::string& bytes) { return open_pack(bytes, file); })
                            .value_or(nullptr);
  return map && map->source.charts.empty() ? map : nullptr;
}

Result<fs::path> map_file(const fs::path& argument) {
  std::error_code ignored;
  if (!fs::is_directory(argument, ignored)) return argument;
  for (const char* name : {"map.json", "data/map.json"}) {
    // If it cannot even be looked for, reading it will say why.
    if (fs::status(argument / name, ignored).type() != fs::file_type::not_found) return argument / name;
  }
  return bad_input("{}: there is no map.json in it or in its data folder; give --map the game's folder",
                   argument.string());
}

}  // namespace

MapCache MapCache::of_user() {
  // The XDG specification says to ignore a path that is not absolute.
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "crewpilot"}, {"HOME", ".cache/crewpilot"}}) {
    const char* root = std::getenv(variable);
    if (root != nullptr && root[0] == '/') return MapCache(fs::path(root) / below);
  }
  return {};
}

fs::path MapCache::file_for(const MapSource& source) const {
  return folder_ / fmt::format("{}{}", fingerprint(source), kPackExtension);
}

SharedMap MapCache::find(const MapSource& source) const {
  if (folder_.empty()) return nullptr;
  const fs::path file = file_for(source);
  SharedMap map = open_cached(file);
  if (!map || map->source != source) return nullptr;
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  return map;
}

Result<void> MapCache::keep(const Map& map) const {
  if (folder_.empty()) return failure("there is no folder for the cache; set XDG_CACHE_HOME or HOME");
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    return failure("{}: {}; set XDG_CACHE_HOME to another folder", folder_.string(), error.message());
  return replace_file(file_for(map.source), encode_pack(map));
}

std::vector<fs::path> MapCache::packs() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == kPackExtension) files.emplace_back(entry.last_write_time(ignored), entry);
  }
  std::ranges::sort(files, std::greater<>());
  std::vector<fs::path> paths(files.size());
  std::ranges::transform(files, paths.begin(), [](const auto& file) { return file.second; });
  return paths;
}

Result<SharedMap> load_bot_map(const std::string& argument, const MapCache& cache) {
  if (argument.empty()) return share(bake(builtin_ship()), "the built-in ship");
  const Result<fs::path> file = map_file(argument);
  if (!file) return error_of(file);
  const Result<std::string> bytes = read_file(*file, kMaxMapFileBytes);
  if (!bytes) return error_of(bytes);

  Result<SharedMap> map;
  if (is_pack(*bytes) || file->extension() == kPackExtension) {
    map = open_pack(*bytes, *file);
  } else {
    Result<MapSource> source = import_map(*file, *bytes);
    if (!source) return error_of(source);
    if (SharedMap cached = cache.find(*source)) return cached;
    map = share(bake(*std::move(source)), *file);
  }
  if (map && (*map)->source.charts.empty()) static_cast<void>(cache.keep(**map));
  return map;
}

Result<SharedMap> load_map(const std::string& argument, const MapCache& cache) {
  Result<SharedMap> map = load_bot_map(argument, cache);
  if (!map || (*map)->source.charts.empty()) return map;
  return bad_input(
      "{}: it is what a bot learned, not a whole map; give it to `play --map` or `selfplay --bot-map`",
      argument);
}

Result<std::vector<SharedMap>> load_candidates(const std::string& argument, bool art_alone,
                                               const MapCache& cache) {
  const Result<SharedMap> named = load_bot_map(argument, art_alone ? MapCache() : cache);
  if (!named) return error_of(named);
  if (art_alone) return std::vector{std::make_shared<const Map>(art_only((*named)->source.art))};
  if (!argument.empty()) return std::vector{*named};

  const std::vector<fs::path> packs = cache.packs();
  std::vector<SharedMap> maps;
  auto next = packs.begin();
  for (; next != packs.end() && maps.size() < kMostLoaded; ++next) {
    if (SharedMap map = open_cached(*next)) maps.push_back(std::move(map));
  }
  Map built_in = **named;
  if (next != packs.end())
    built_in.older = std::make_shared<OlderMaps>(std::vector(next, packs.end()), open_cached);
  maps.push_back(std::make_shared<const Map>(std::move(built_in)));
  return maps;
}

}  // namespace crewpilot
