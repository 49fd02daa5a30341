#include <memory>

#include "base/files.h"
#include "cli/log_commands.h"
#include "nav/baking/map_loader.h"
#include "record/log_reader.h"
#include "record/raw_frames.h"
#include "review/onlooker.h"
#include "review/replay.h"

namespace crewpilot::cli {
namespace {

struct PerceiveOptions : review::DumpSettings {
  std::string file;
};

// A log brings its own, unless the user names another.
Result<std::vector<SharedMap>> maps_for(const PerceiveOptions& options, record::Track* log) {
  if (log == nullptr || !options.map.empty()) return load_candidates(options.map, options.no_map);
  review::BakedMaps baked_maps;
  Result<std::vector<SharedMap>> maps = review::maps_of(*log, options.file, baked_maps);
  if (maps && options.no_map)
    return std::vector{std::make_shared<const Map>(art_only(maps->back()->source.art))};
  return maps;
}

Result<FramesRead> read_log(record::Track& log, const FrameVisitor& visit) {
  return log.for_each({0, log.frames() - 1}, 1, [&](const record::Tick& tick) { return visit(tick.frame); })
      .map([&] {
        return FramesRead{log.frames(), log.damage()};
      });
}

Result<void> run(PerceiveOptions options) {
  const Result<std::filesystem::path> file = review::chosen_file(options.file);
  if (!file) return error_of(file);
  if (*file != options.file) progress("reading " + printable(file->string(), 1000));
  options.file = input_name(*file);
  Result<std::unique_ptr<record::Track>> log;
  if (record::is_log(*file) && !(log = record::open_log(*file))) return error_of(log);
  std::string game = options.game;
  if (*log) {
    if (Result<void> known = review::check_game(game, (*log)->info(), options.file); !known) return known;
    game = (*log)->info().game;
  }
  std::unique_ptr<review::Onlooker> eyes;
  const FrameVisitor visit = [&](const Frame& frame) -> Result<void> {
    if (!eyes) {
      auto made = review::Onlooker::of(game, frame, [&] { return maps_for(options, log->get()); });
      if (!made) return error_of(made);
      eyes = *std::move(made);
      if (Result<void> usable = review::check_map(options, eyes->game(), options.file); !usable)
        return usable;
    }
    return print(eyes->describe(frame));
  };
  const Result<FramesRead> read = *log ? read_log(**log, visit) : read_raw_frames(*file, visit);
  if (!read) return error_of(read);
  if (!read->warning.empty()) warn(read->warning);
  if (eyes && !eyes->warning().empty()) warn(fmt::format("{}: {}", options.file, eyes->warning()));
  return {};
}

}  // namespace

Command perceive_command() {
  const auto state = std::make_shared<PerceiveOptions>();
  return {
      .name = "perceive",
      .summary = "Prints what the bot sees in each frame of a file, as a line of JSON",
      .example = "crewpilot perceive --map path/to/the/game frames.bin.zst",
      .options = {{"FILE", &state->file,
                   "A log or a zip of logs; or frames end to end, plain, zstd or gzip; - for stdin", true},
                  {"--map", &state->map,
                   "A pack, a map's JSON or the game's folder (default: the log's, or recognised)"},
                  {"--no-map", &state->no_map, "Use only the sprites and font of the map"},
                  logged_game_option(state->game)},
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
