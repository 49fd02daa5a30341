#include "engine/replays/import.h"

#include "bot/policy_file.h"
#include "engine/replays/replay_opener.h"
#include "record/archive.h"
#include "record/schema.h"
#include "selfplay/replays/imported_lines.h"
#include "selfplay/replays/replay_logs.h"
#include "selfplay/results/results_file.h"

namespace crewpilot::engine {
namespace {

// Where the games go. It makes no file or folder until it has a game.
class ImportedGames {
 public:
  ImportedGames(const Context& context, const ImportOptions& options, const LineSink& on_line)
      : context_(context), options_(options), on_line_(on_line), distinct_(context.games, context.warn) {}

  Result<void> add(const Replay& replay, const std::string& file) {
    const std::string line = selfplay::replay_line(replay);
    return open_results().and_then([&] { return write_logs(replay, line); }).and_then([&] {
      return write_line(replay, line, file);
    });
  }

 private:
  Result<void> open_results() {
    if (options_.results.empty() || results_) return {};
    Result<selfplay::ResultsFile> opened =
        selfplay::ResultsFile::open(context_.games, options_.results, {}, context_.warn,
                                    [&](const selfplay::GameRecord& game) { distinct_.admit(game); });
    if (!opened) return error_of(opened);
    results_.emplace(*std::move(opened));
    return {};
  }

  Result<void> write_logs(const Replay& replay, const std::string& results_line) {
    if (options_.record.empty()) return {};
    const Result<LoadedPolicy> watcher = load_policy(*replay.game, "default");
    if (!watcher) return error_of(watcher);
    bool has_failed = false;
    const auto warn = [&](const std::string& line) {
      has_failed = true;
      context_.warn(line);
    };
    const auto archive = record::Archive::open({options_.record, record::Archive::Pace::kPatient, warn});
    if (!archive) return error_of(archive);
    selfplay::log_replay(replay, *watcher, build_name(), [&](int seat, record::LogInfo info) {
      // An earlier import of this replay may have been interrupted, so its log is made again.
      const std::string stem = fmt::format("replay-{}-slot-{}", replay.id, seat);
      const std::string log = fmt::format("{}/{}{}", options_.record, stem, record::kLogExtension);
      std::error_code ignored;
      for (const char* suffix : {"", "-journal"}) std::filesystem::remove(log + suffix, ignored);
      info.result = results_line;
      info.slot = seat;
      return std::shared_ptr<record::Sink>((*archive)->begin(stem, std::move(info)));
    });
    if (has_failed)
      return failure("{}: a log could not be written; import the replay again", options_.record);
    return {};
  }

  Result<void> write_line(const Replay& replay, const std::string& line, const std::string& file) {
    const Result<selfplay::GameRecord> game = selfplay::parse_game(context_.games, line, file);
    if (!game) return error_of(game);
    const bool is_new = distinct_.admit(*game);
    if (!results_) return is_new ? on_line_(line) : Result<void>();
    if (Result<void> added = is_new ? results_->add(*game, line) : Result<void>(); !added) return added;
    if (results_->is_stream()) return {};
    const std::string outcome =
        game->outcome == kDraw ? "a draw" : fmt::format("the {} won", replay.game->outcome(game->outcome));
    return on_line_(fmt::format("{}: {} after {} ticks{}", printable(file, 1000), outcome, game->ticks,
                                is_new ? "" : "; it was in the results already"));
  }

  const Context& context_;
  const ImportOptions& options_;
  const LineSink& on_line_;
  selfplay::DistinctGames distinct_;
  std::optional<selfplay::ResultsFile> results_;
};

}  // namespace

Result<void> import_replays(const Context& context, const ImportOptions& options, const LineSink& on_line) {
  ReplayOpener opener(context, options.map);
  ImportedGames games(context, options, on_line);
  int refused = 0;
  for (const std::string& file : options.replays) {
    const Result<Replay> replay = opener.open(file);
    if (replay) {
      if (Result<void> added = games.add(*replay, file); !added) return added;
      continue;
    }
    if (opener.lacks_map() || options.replays.size() == 1) return error_of(replay);
    context.warn(replay.error().message);
    ++refused;
  }
  if (refused == 0) return {};
  return bad_input("{} of {} replays could not be imported; the warnings say why", refused,
                   options.replays.size());
}

}  // namespace crewpilot::engine
