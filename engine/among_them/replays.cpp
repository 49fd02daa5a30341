#include "engine/among_them/replays.h"

#include <nlohmann/json.hpp>

#include "engine/among_them/configs.h"
#include "engine/among_them/definition.h"
#include "nav/baking/map_loader.h"

namespace crewpilot::among_them {
namespace {

Result<ReplayReader> replay_reader_on(const std::string& path, const Notify& /*warn*/) {
  return load_map(path).map([](const SharedMap& map) {
    return replay_reader(definition(), kReplayDialect, replay_parts(map),
                         [](const Config& config) { return changed_config(config, {}).dump(); });
  });
}

}  // namespace

Result<std::string> map_in_replay(const ReplayDialect& dialect, std::string_view bytes,
                                  const std::string& name) {
  return read_replay_file(dialect, bytes, name).map([](const ReplayFile& file) {
    return file.config.map_path;
  });
}

ReplayReader replay_reader(const GameDefinition& game, const ReplayDialect& dialect, const Parts& parts,
                           std::string (*describe)(const Config&)) {
  return
      [&game, &dialect, parts, describe](std::string_view bytes, const std::string& name) -> Result<Replay> {
        Result<ReplayFile> file = read_replay_file(dialect, bytes, name);
        if (!file) return error_of(file);
        const std::string config = describe(file->config);
        Result<Replay> replay = check_replay(parts, *std::move(file), name);
        if (!replay) return replay;
        replay->game = &game;
        replay->config = config;
        return replay;
      };
}

const ReplayFormat& replay_format() {
  static constexpr ReplayFormat kFormat{kReplayDialect.magic,
                                        [](std::string_view bytes, const std::string& name) {
                                          return map_in_replay(kReplayDialect, bytes, name);
                                        },
                                        replay_reader_on};
  return kFormat;
}

}  // namespace crewpilot::among_them
