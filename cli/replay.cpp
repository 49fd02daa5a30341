#include "review/replay.h"

#include "base/files.h"
#include "cli/log_commands.h"
#include "record/log_reader.h"
#include "review/onlooker.h"

namespace crewpilot::cli {
namespace {
namespace fs = std::filesystem;

struct ReplayOptions {
  std::vector<std::string> logs;
  std::string policy, cut, game;
  RangeOptions range;
  bool fresh = false, cut_given = false;
};

Result<std::vector<fs::path>> files_for(const ReplayOptions& options) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const std::string& log : options.logs) {
    const auto found = review::holds_logs(log) ? review::logs_in(log) : std::vector<fs::path>{log};
    if (!found) return error_of(found);
    files.insert(files.end(), found->begin(), found->end());
  }
  if (options.fresh && !options.cut_given) return bad_input("--fresh is a way to cut; give --cut FILE too");
  if (options.cut_given && options.cut.empty()) return bad_input("--cut needs the name of a file");
  if (options.cut_given && files.size() > 1) return bad_input("--cut takes from one log; name only that one");
  if (options.cut_given && fs::exists(fs::symlink_status(options.cut, ignored)))
    return bad_input("{}: it is there already; give --cut another name", options.cut);
  if (const Result<void> writable = options.cut_given ? check_writable(options.cut) : Result<void>();
      !writable)
    return error_of(writable);
  return files;
}

Result<void> cut(review::Replayer& replayer, record::FrameRange range, const ReplayOptions& options) {
  const auto made = replayer.cut(range, options.fresh, options.cut, build_name());
  if (!made) return error_of(made);
  if (!made->replays)
    warn(
        "the bot no longer gives the answers in this range, so the cut will not replay; --fresh keeps its "
        "new ones");
  progress(fmt::format("wrote {}: {} frames, after a lead-in of {}{}", printable(options.cut, 1000),
                       range.to - range.from + 1, made->lead_in,
                       made->lead_in > range.to - range.from ? " (--fresh needs none)" : ""));
  return {};
}

// Returns whether every answer was the same.
Result<bool> compare(review::Replayer& replayer, record::FrameRange range, const review::SeatLog& seat_log) {
  const Result<review::Replayed> replayed = replayer.run(range);
  if (!replayed) return error_of(replayed);
  const std::string name = printable(seat_log.name, 1000);
  const bool is_short = replayed->frames <= range.to && !replayed->difference;
  if (is_short && replayed->compared == 0)
    return bad_input("{}: frame {} is damaged, so nothing can be compared; copy it again", name,
                     replayed->frames);
  warn_of_damage(seat_log);
  std::string line =
      fmt::format("{}: all {} answers are the same{}", name, replayed->compared,
                  is_short ? fmt::format(", up to the damage at frame {}", replayed->frames) : "");
  if (replayed->difference) {
    line = fmt::format("{}: {}", name, describe(*replayed->difference));
    if (const std::string& build = seat_log.track->info().build; build != build_name())
      line +=
          fmt::format("\n  The log is from crewpilot {}, and this is {}.", printable(build), build_name());
  }
  return print(line).map([&] { return !replayed->difference; });
}

Result<void> run(const ReplayOptions& options) {
  const auto files = files_for(options);
  if (!files) return error_of(files);
  review::BakedMaps baked_maps;
  std::optional<AnyPolicy> policy;
  std::string game;  // That the policy was read for.
  int differing = 0;
  for (const fs::path& file : *files) {
    auto track = record::open_log(file);
    if (!track) return error_of(track);
    const review::SeatLog seat_log{file.string(), *std::move(track)};
    const record::LogInfo& info = seat_log.track->info();
    if (Result<void> known = review::check_game(options.game, info, seat_log.name); !known) return known;
    if (!options.policy.empty() && std::exchange(game, info.game) != info.game) {
      const Result<AnyPolicy> loaded = load_policy_for(game, options.policy);
      if (!loaded) return error_of(loaded);
      policy = *loaded;
    }
    const Result<record::FrameRange> range = options.range.within(seat_log);
    if (!range) return error_of(range);
    Result<review::Replayer> replayer =
        review::Replayer::open(*seat_log.track, seat_log.name, baked_maps, policy);
    if (!replayer) return error_of(replayer);
    if (options.cut_given) return cut(*replayer, *range, options);
    const Result<bool> same = compare(*replayer, *range, seat_log);
    if (!same) return error_of(same);
    differing += *same ? 0 : 1;
  }
  if (differing == 0) return {};
  return failure(
      "the bot answers differently in {} of {} logs; `crewpilot review LOG --frame N` shows the place",
      differing, files->size());
}

}  // namespace

Command replay_command() {
  const auto state = std::make_shared<ReplayOptions>();
  ReplayOptions& o = *state;
  return {
      .name = "replay",
      .summary = "Runs the bot again on a log's frames, and shows the first answer that differs",
      .example = R"(crewpilot replay logs/seed-7-slot-2.sqlite --policy '{"listen_ticks": 10}')",
      .options = joined(
          {{{"LOG", &o.logs, "Logs, or folders or zips of them", true},
            takes_json({"--policy", &o.policy, "Another policy than the log's own"}),
            logged_game_option(o.game)},
           o.range.options(),
           {{"--cut", &o.cut, "Write the range as a small log that replays by itself", false, 0, 0,
             &o.cut_given},
            {"--fresh", &o.fresh, "Cut with no lead-in, and with the answers that a new bot gives now"}}}),
      .run = [state] { return run(*state); },
  };
}

}  // namespace crewpilot::cli
