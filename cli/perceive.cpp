#include <memory>

#include "cli/command.h"
#include "nav/map_loader.h"
#include "perception/among_them/map_recognizer.h"
#include "perception/among_them/observation_json.h"
#include "record/raw_frames.h"

namespace crewpilot::cli {
namespace {

using among_them::MapRecognizer;

struct PerceiveOptions {
  std::string file, map;
  bool no_map = false;
};

Result<void> run(const PerceiveOptions& options) {
  Result<std::vector<SharedMap>> maps = load_candidates(options.map, options.no_map);
  if (!maps) return error_of(maps);
  MapRecognizer eyes(*std::move(maps));
  auto worst = MapRecognizer::Mismatch::kNone;
  const Result<FramesRead> read = read_raw_frames(options.file, [&](const Frame& frame) {
    Result<void> printed = print(to_json_line(eyes.see(frame)));
    if (eyes.mismatch(kTicksPerSecond) == MapRecognizer::Mismatch::kGround) worst = eyes.mismatch(1);
    return printed;
  });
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
      .options = {{"FILE", &state->file, "8192-byte frames end to end, plain or zstd", true},
                  {"--map", &state->map, "A pack, a map's JSON or the game's folder (default: recognised)"},
                  {"--no-map", &state->no_map, "Use only the sprites and font of the map"}},
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
