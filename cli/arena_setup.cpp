#include "cli/arena_setup.h"

#include <cerrno>
#include <cstring>

#include "game/files.h"
#include "nav/map_loader.h"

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

}  // namespace

std::vector<Option> ArenaOptions::with(const std::vector<Option>& others) {
  std::vector<Option> all = {
      {"--map", &map, "A pack, a map's JSON or the game's folder (default: the built-in ship)"},
      {"--config", &config, "The game's settings: a JSON file, or inline JSON"},
      {"--results", &results, "Append each finished game's JSON line to this file"},
  };
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

Result<ArenaSetup> ArenaSetup::open(const ArenaOptions& options) {
  const auto config = among_them::load_config(options.config);
  if (!config) return error_of(config);
  const Result<SharedMap> map = load_map(map_argument(options, *config));
  if (!map) return error_of(map);
  const auto checked = check_config(*config, static_cast<int>((*map)->source.stations.size()));
  if (!checked) return error_of(checked);

  ArenaSetup setup;
  setup.config = *config;
  setup.map = *map;
  setup.results_name_ = options.results;
  if (options.results.empty()) return setup;
  setup.results_.open(options.results, std::ios::app);
  if (setup.results_) return setup;
  return bad_input("{}: {}; give --results a file that can be written", options.results,
                   std::strerror(errno));
}

Result<void> ArenaSetup::save(const std::string& line) {
  if (!results_.is_open() || results_ << line + '\n' << std::flush) return {};
  return failure("{}: {}; free some space, or use another file", results_name_, std::strerror(errno));
}

void ArenaSetup::warn_of_unknown_fields() const {
  for (const std::string& key : config.unknown_keys)
    warn("ignoring the unknown config field " + printable(key));
}

}  // namespace crewpilot::cli
