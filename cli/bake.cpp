#include <memory>

#include "base/files.h"
#include "cli/command.h"
#include "maps/importing/import.h"
#include "maps/packs/pack.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::cli {
namespace {

struct BakeOptions {
  std::string map, output;
};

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

Result<void> run(const BakeOptions& options) {
  if (auto checked = check_output(options.output); !checked) return checked;
  const Result<SharedMap> loaded = load_map(options.map);
  if (!loaded) return error_of(loaded);
  const Map& map = **loaded;
  if (!options.output.empty()) {
    if (auto written = replace_file(options.output, encode_pack(map)); !written) return written;
  }
  const MapSource& source = map.source;
  for (const std::string& fault : map_warnings(map)) warn(printable(options.map + ": " + fault, 1000));
  // Loading has tried to keep it already, and says nothing if it could not.
  if (const MapCache cache = MapCache::of_user(); !options.map.empty() && !cache.find(source)) {
    if (const Result<void> kept = cache.keep(map); !kept)
      warn("the map is not cached, so other commands will need --map: " +
           printable(kept.error().message, 1000));
  }
  return print(fmt::format("{}: {}x{}, {} floor pixels, {} stations, {} vents, {} rooms, {} waypoints",
                           printable(source.name), source.bounds().w, source.bounds().h, map.floor.count(),
                           source.stations.size(), source.vents.size(), source.rooms.size(),
                           map.graph.size()));
}

}  // namespace

Command bake_command() {
  const auto state = std::make_shared<BakeOptions>();
  return {
      .name = "bake",
      .summary = "Makes and checks a map pack, and keeps it in the cache",
      .example = "crewpilot bake path/to/the/game -o skeld.pack",
      .options = {{"MAP", &state->map,
                   "A map's JSON, the game's folder or a pack (default: the built-in ship)"},
                  {"-o,--output", &state->output, "Also write the pack to this file"}},
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
