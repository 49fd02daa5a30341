#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>

#include "arena/among_them/server.h"
#include "cli/command.h"
#include "game/files.h"
#include "nav/map_loader.h"

namespace crewpilot::cli {
namespace {
namespace fs = std::filesystem;

struct ServeOptions {
  among_them::ServerSettings settings;
  std::string map, config, results;
  int patience_seconds = 5;
  bool fps_given = false, config_given = false;
};

// The real server also looks for a config's map in data/.
std::string map_argument(const ServeOptions& options, const among_them::Config& config) {
  if (!options.map.empty() || config.map_path.empty()) return options.map;
  const fs::path in_data = fs::path("data") / config.map_path;
  std::error_code ignored;
  return !fs::exists(config.map_path, ignored) && fs::exists(in_data, ignored) ? in_data.string()
                                                                               : config.map_path;
}

Result<void> serve(ServeOptions& options) {
  const auto config = among_them::load_config(options.config_given ? options.config : "{}");
  if (!config) return error_of(config);
  const Result<SharedMap> map = load_map(map_argument(options, *config));
  if (!map) return error_of(map);
  const auto stations = static_cast<int>((*map)->source.stations.size());
  if (auto checked = check_config(*config, stations); !checked) return checked;

  std::ofstream file;
  if (!options.results.empty()) {
    file.open(options.results, std::ios::app);
    if (!file)
      return bad_input("{}: {}; give --results a file that can be written", options.results,
                       std::strerror(errno));
  }
  const auto on_result = [&](const std::string& line) -> Result<void> {
    if (file.is_open() && !(file << line << std::endl))
      return failure("{}: {}; free some space, or use another file", options.results, std::strerror(errno));
    if (!(std::cout << line << std::endl))
      return failure("standard output: {}; send it somewhere that can be written", std::strerror(errno));
    return {};
  };
  const auto on_listening = [&](const net::Url& url) {
    for (const std::string& key : config->unknown_keys)
      warn("ignoring the unknown config field " + printable(key));
    progress("listening on " + url.server());
  };

  if (options.settings.lockstep && !options.fps_given) options.settings.fps = 0;
  options.settings.patience = std::chrono::seconds(options.patience_seconds);
  return among_them::serve(**map, *config, options.settings, {on_listening, warn, {progress, on_result}});
}

}  // namespace

Command serve_command() {
  const auto state = std::make_shared<ServeOptions>();
  ServeOptions& o = *state;
  return {
      .name = "serve",
      .summary = "Runs the built-in arena as a websocket server",
      .example = R"(crewpilot serve --port 8080 --config '{"minPlayers": 5, "maxGames": 1}')",
      .options =
          {
              {"--port", &o.settings.port, "The port (default 8080); 0 picks a free one", false, 0, 65535},
              {"--host", &o.settings.host, "The address to listen on (default 127.0.0.1)"},
              {"--map", &o.map, "A pack, a map's JSON or the game's folder (default: the built-in ship)"},
              {"--config", &o.config, "The game's settings: a JSON file, or inline JSON", false, 0, 0,
               &o.config_given},
              {"--fps", &o.settings.fps, "Ticks a second; 0 is no limit (default 24, or 0 with --lockstep)",
               false, 0, 1'000'000, &o.fps_given},
              {"--lockstep", &o.settings.lockstep, "Wait for every player's answer to each frame"},
              {"--patience", &o.patience_seconds,
               "Seconds that --lockstep waits for a silent player (default 5)", false, 1, 86'400},
              {"--results", &o.results, "Also append each finished game's JSON line to this file"},
          },
      .run = [state] { return serve(*state); },
  };
}

}  // namespace crewpilot::cli
