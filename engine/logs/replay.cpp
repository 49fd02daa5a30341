#include "engine/logs/replay.h"

#include "bot/policy_file.h"
#include "review/replay.h"

namespace crewpilot::engine {
namespace {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> files_for(const ReplayOptions& options) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const std::string& log : options.logs) {
    const auto found = review::holds_logs(log) ? review::logs_in(log) : std::vector<fs::path>{log};
    if (!found) return error_of(found);
    files.insert(files.end(), found->begin(), found->end());
  }
  if (options.fresh && options.cut.empty()) return bad_input("--fresh is a way to cut; give --cut FILE too");
  if (options.cut.empty()) return files;
  if (files.size() > 1) return bad_input("--cut takes from one log; name only that one");
  if (fs::exists(fs::symlink_status(options.cut, ignored)))
    return bad_input("{}: it is there already; give --cut another name", options.cut);
  if (const Result<void> writable = check_writable(options.cut); !writable) return error_of(writable);
  return files;
}

Result<void> cut_range(const Context& context, review::Replayer& replayer, record::FrameRange range,
                       const ReplayOptions& options) {
  const auto made = replayer.cut(range, options.fresh, options.cut, build_name());
  if (!made) return error_of(made);
  if (!made->replays)
    context.warn(
        "the bot no longer gives the answers in this range, so the cut will not replay; --fresh keeps its "
        "new ones");
  context.progress(fmt::format("wrote {}: {} frames, after a lead-in of {}{}", printable(options.cut, 1000),
                               range.to - range.from + 1, made->lead_in,
                               made->lead_in > range.to - range.from ? " (--fresh needs none)" : ""));
  return {};
}

// Returns whether every answer was the same.
Result<bool> compare_answers(const Context& context, review::Replayer& replayer, record::FrameRange range,
                             const review::SeatLog& seat_log, const LineSink& on_line) {
  const Result<review::Replayed> replayed = replayer.run(range);
  if (!replayed) return error_of(replayed);
  const std::string name = printable(seat_log.name, 1000);
  const bool is_short = replayed->frames <= range.to && !replayed->difference;
  if (is_short && replayed->compared == 0)
    return bad_input("{}: frame {} is damaged, so nothing can be compared; copy it again", name,
                     replayed->frames);
  warn_of_damage(context, seat_log);
  std::string line =
      fmt::format("{}: all {} answers are the same{}", name, replayed->compared,
                  is_short ? fmt::format(", up to the damage at frame {}", replayed->frames) : "");
  if (replayed->difference) {
    line = fmt::format("{}: {}", name, describe(*replayed->difference));
    if (const std::string& build = seat_log.track->info().build; build != build_name())
      line +=
          fmt::format("\n  The log is from crewpilot {}, and this is {}.", printable(build), build_name());
  }
  return on_line(line).map([&] { return !replayed->difference; });
}

}  // namespace

Result<void> replay(const Context& context, const ReplayOptions& options, const LineSink& on_line) {
  const auto files = files_for(options);
  if (!files) return error_of(files);
  review::BakedMaps baked_maps;
  std::optional<LoadedPolicy> policy;
  const GameDefinition* game = nullptr;  // That the policy was read for.
  int differing = 0;
  for (const fs::path& file : *files) {
    const Result<review::SeatLog> log = review::open_log(context.games, file, options.game);
    if (!log) return error_of(log);
    if (!options.policy.empty() && std::exchange(game, log->game) != log->game) {
      const Result<LoadedPolicy> loaded = load_policy(*game, options.policy, Venue::kReplay);
      if (!loaded) return error_of(loaded);
      policy = *loaded;
    }
    const Result<record::FrameRange> range = options.range.within(*log);
    if (!range) return error_of(range);
    Result<review::Replayer> replayer = review::Replayer::open(*log, baked_maps, policy);
    if (!replayer) return error_of(replayer);
    if (!options.cut.empty()) return cut_range(context, *replayer, *range, options);
    const Result<bool> same = compare_answers(context, *replayer, *range, *log, on_line);
    if (!same) return error_of(same);
    differing += *same ? 0 : 1;
  }
  if (differing == 0) return {};
  return failure(
      "the bot answers differently in {} of {} logs; `crewpilot review LOG --frame N` shows the place",
      differing, files->size());
}

}  // namespace crewpilot::engine
