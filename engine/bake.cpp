#include "engine/bake.h"

#include "engine/scenario.h"
#include "maps/importing/import.h"
#include "maps/packs/pack.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::engine {
namespace {

// Only a baked pack may be replaced, since that can be made again.
Result<void> check_output(const std::string& output) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(output, ignored) || std::filesystem::is_empty(output, ignored))
    return {};
  const Result<std::string> old = read_file(output, kMaxMapFileBytes);
  if (!old || !is_pack(*old))
    return bad_input("{}: it exists and is not a map pack; give -o another name", output);
  if (const Result<MapSource> source = decode_source(*old, output); source && !source->charts.empty())
    return bad_input("{}: it holds what bots have learned; give -o another name", output);
  return {};
}

}  // namespace

Result<SharedMap> bake(const Context& context, const BakeOptions& options) {
  if (auto checked = check_output(options.output); !checked) return error_of(checked);
  Result<SharedMap> loaded = load_map(options.map);
  if (!loaded) {
    const GameDefinition* owner = other_game_of_map(context, *context.game("").value(), options.map);
    if (owner == nullptr) return error_of(loaded);
    return bad_input(
        "{}: it is a map of {}, which needs no baking; give it to `serve` or `selfplay` with --game {}",
        options.map, owner->title, owner->name);
  }
  const Map& map = **loaded;
  if (!options.output.empty()) {
    if (auto written = replace_file(options.output, encode_pack(map)); !written) return error_of(written);
  }
  const MapSource& source = map.source;
  for (const std::string& fault : map_warnings(map))
    context.warn(printable(options.map + ": " + fault, 1000));
  // Loading has tried to keep it already, and says nothing if it could not.
  if (const MapCache cache = MapCache::of_user(); !options.map.empty() && !cache.find(source)) {
    if (const Result<void> kept = cache.keep(map); !kept)
      context.warn("the map is not cached, so other commands will need --map: " +
                   printable(kept.error().message, 1000));
  }
  return loaded;
}

}  // namespace crewpilot::engine
