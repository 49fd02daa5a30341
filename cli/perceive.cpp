#include <memory>

#include "cli/log_commands.h"
#include "nav/map_loader.h"
#include "perception/among_them/map_recognizer.h"
#include "perception/among_them/observation_json.h"
#include "record/log_reader.h"
#include "record/raw_frames.h"
#include "review/replay.h"

namespace crewpilot::cli {
namespace {

using among_them::MapRecognizer;

struct PerceiveOptions {
  std::string file, map;
  bool no_map = false;
};

// A log brings its own, unless the user names another.
Result<std::vector<SharedMap>> maps_for(const PerceiveOptions& options, record::Track* log) {
  if (log == nullptr || !options.map.empty()) return load_candidates(options.map, options.no_map);
  review::Baker baker;
  Result<std::vector<SharedMap>> maps = review::maps_of(*log, options.file, baker);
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

Result<void> run(const PerceiveOptions& options) {
  Result<std::unique_ptr<record::Track>> log;
  if (record::is_log(options.file) && !(log = record::open_log(options.file))) return error_of(log);
  Result<std::vector<SharedMap>> maps = maps_for(options, log->get());
  if (!maps) return error_of(maps);
  MapRecognizer eyes(*std::move(maps));
  auto worst = MapRecognizer::Mismatch::kNone;
  const FrameVisitor visit = [&](const Frame& frame) {
    Result<void> printed = print(to_json_line(eyes.see(frame)));
    if (eyes.mismatch(kTicksPerSecond) == MapRecognizer::Mismatch::kGround) worst = eyes.mismatch(1);
    return printed;
  };
  const Result<FramesRead> read = *log ? read_log(**log, visit) : read_raw_frames(options.file, visit);
  if (!read) return error_of(read);
  if (!read->warning.empty()) warn(read->warning);
  if (worst == MapRecognizer::Mismatch::kNone) worst = eyes.mismatch(1);
  if (worst != MapRecognizer::Mismatch::kNone)
    warn(fmt::format("{}: {}", options.file, eyes.describe(worst)));
  return {};
}

}  // namespace

Command perceive_command() {
  const auto state = std::make_shared<PerceiveOptions>();
  return {
      .name = "perceive",
      .summary = "Prints what the bot sees in each frame of a file, as a line of JSON",
      .example = "crewpilot perceive --map path/to/the/game frames.bin.zst",
      .options = {{"FILE", &state->file, "A log, or frames end to end, plain or zstd", true},
                  {"--map", &state->map,
                   "A pack, a map's JSON or the game's folder (default: the log's, or recognised)"},
                  {"--no-map", &state->no_map, "Use only the sprites and font of the map"}},
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
