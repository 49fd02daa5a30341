#include "cli/arena_setup.h"

#include "base/files.h"
#include "nav/baking/bake.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::cli {
namespace {
namespace fs = std::filesystem;

// The real server also looks for a config's map in data/.
std::string map_argument(const ArenaOptions& options, const among_them::Config& config) {
  if (!options.map.empty() || config.map_path.empty()) return options.map;
  const fs::path in_data = fs::path("data") / config.map_path;
  std::error_code ignored;
  return !fs::exists(config.map_path, ignored) && fs::exists(in_data, ignored) ? in_data.string()
                                                                               : config.map_path;
}

Result<void> load_among_them(const ArenaOptions& options, ArenaSetup& setup) {
  const auto config = among_them::load_config(options.config);
  if (!config) return error_of(config);
  const Result<SharedMap> map = load_map(map_argument(options, *config));
  if (!map) return error_of(map);
  setup.config = *config;
  setup.map = *map;
  for (const std::string& fault : map_warnings(**map)) warn(fault);
  return check_config(*config, static_cast<int>((*map)->source.stations.size()));
}

Result<void> load_persephone(const ArenaOptions& options, ArenaSetup& setup) {
  if (!options.map.empty())
    return bad_input("--map: persephone's rooms are random, and it has no maps; leave the flag out");
  return persephone::load_config(options.config).map([&](const persephone::Config& config) {
    setup.persephone = config;
  });
}

}  // namespace

std::vector<Option> ArenaOptions::with(const std::vector<Option>& others) {
  std::vector<Option> all = {
      {"--game", &game, "among-them (default) or persephone"},
      {"--map", &map, "A pack, a map's JSON or the game's folder (default: the built-in ship)"},
      takes_json({"--config", &config, "The game's settings: a JSON file, or inline JSON"}),
      {"--results", &results, "Add a JSON line for each game to this file"},
  };
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

Result<ArenaSetup> ArenaSetup::open(const ArenaOptions& options) {
  ArenaSetup setup;
  const auto load = options.game == "persephone" ? load_persephone : load_among_them;
  if (const Result<void> loaded = load(options, setup); !loaded) return error_of(loaded);
  if (options.results.empty()) return setup;
  Result<selfplay::LineFile> results = selfplay::LineFile::open(options.results);
  if (!results) return error_of(results);
  setup.results_.emplace(*std::move(results));
  return setup;
}

Result<void> ArenaSetup::save(const std::string& line) {
  return results_ ? results_->append(line).map([](selfplay::LineFile::Span) {}) : Result<void>{};
}

void warn_of_unknown_fields(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) warn("ignoring the unknown config field " + printable(key));
}

}  // namespace crewpilot::cli
