#include "engine/replays/report_inputs.h"

#include "base/bad_data.h"
#include "base/json_field.h"
#include "engine/replays/replay_opener.h"
#include "engine/replays/report_logs.h"
#include "record/log_reader.h"
#include "record/packed_file.h"
#include "record/schema.h"
#include "record/zip.h"
#include "review/report/database.h"
#include "review/seat_log.h"
#include "selfplay/replays/imported_lines.h"
#include "selfplay/setup.h"

namespace crewpilot::engine {
namespace {

constexpr std::size_t kMaxLeagueResultsBytes = std::size_t{1} << 20;

// Hidden files and folders are left out.
Result<std::vector<std::string>> files_below(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(folder, error);
  for (; !error && entry != std::filesystem::recursive_directory_iterator(); entry.increment(error)) {
    if (entry->path().filename().string().starts_with(".")) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
      files.push_back(entry->path().string());
    }
  }
  if (error) return bad_input("{}: {}; check the folder and those in it", folder, error.message());
  std::ranges::sort(files);
  return files;
}

bool starts_as_results_line(const std::string& file) {
  constexpr std::string_view kStart = R"({"seed":)";
  constexpr std::size_t kReach = 64;
  const std::string start = record::unpacked_start(file, kReach);
  return start.starts_with(kStart) && start.find(R"("outcome":)") != std::string::npos;
}

// Our results files have a value on each line, and may be pipes.
bool is_one_json_value(const std::string& file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  const Result<std::string> text = read_file(file, kMaxLeagueResultsBytes);
  return text && parsing("", "", [&] { static_cast<void>(JsonField::parse(*text)); }).has_value();
}

class InputGatherer {
 public:
  InputGatherer(const Context& context, const std::string& map, const GameDefinition* game)
      : context_(context), opener_(context, map), has_map_(!map.empty()), game_(game) {}

  Result<void> add_file(const std::string& file) {
    if (is_replay(context_.games, file)) return add_replay(file);
    if (review::is_games_database(file))
      return bad_input("{}: it is a database that report wrote; give the files that it was made from", file);
    if (record::split_at_zip(file) && review::holds_logs(file)) return add_zip(file);
    if (record::is_log(file)) {
      logs_.push_back({file, true});
      return {};
    }
    const Result<bool> added = is_one_json_value(file) ? add_league_results(file) : Result<bool>(false);
    if (!added) return error_of(added);
    if (!*added) inputs_.results_files.push_back(file);
    return {};
  }

  Result<void> add_folder(const std::string& folder) {
    const Result<std::vector<std::string>> files = files_below(folder);
    if (!files) return error_of(files);
    const std::size_t before = count();
    std::vector<std::string> replays;
    for (const std::string& file : *files) {
      if (is_replay(context_.games, file)) {
        replays.push_back(file);
      } else if (starts_as_results_line(file)) {
        inputs_.results_files.push_back(file);
      } else if (file.ends_with(record::kLogExtension)) {
        if (!review::is_games_database(file)) logs_.push_back({file});
      } else if (file.ends_with(".zip")) {
        static_cast<void>(add_zip(file));  // It need not hold logs.
      } else if (file.ends_with(".json")) {
        if (const Result<bool> added = add_league_results(file); !added) context_.warn(added.error().message);
      }
    }
    // A league's download has both for each game, and the results need no map.
    if (!replays.empty() && !has_map_ && count() > before) {
      context_.warn(folder + ": its replays are left out; give --map to have them played again");
      return {};
    }
    for (const std::string& file : replays) {
      Result<void> added = add_replay(file);
      if (opener_.lacks_map()) return added;
      if (!added) context_.warn(added.error().message);
    }
    if (count() > before) return {};
    return bad_input("{}: the folder holds no results, no log and no replay that can be read; check the path",
                     folder);
  }

  Result<ReportInputs> finish() {
    return add_logs(context_, logs_, inputs_).map([&] { return std::move(inputs_); });
  }

 private:
  [[nodiscard]] std::size_t count() const {
    return inputs_.results_files.size() + inputs_.lines.size() + logs_.size();
  }

  Result<void> add_zip(const std::string& file) {
    return review::logs_in(file).map([&](const std::vector<std::filesystem::path>& logs) {
      for (const std::filesystem::path& log : logs) logs_.push_back({log.string()});
    });
  }

  Result<void> add_replay(const std::string& file) {
    constexpr int kReplaysPerWord = 50;
    const Result<Replay> replay = opener_.open(file);
    if (!replay) return error_of(replay);
    inputs_.lines.push_back(selfplay::replay_line(*replay));
    inputs_.files[replay->id].replay = file;
    inputs_.maps.emplace(selfplay::id_of(replay->map->source), replay->map);
    if (++replays_ % kReplaysPerWord == 0)
      context_.progress(fmt::format("played {} replays again", replays_));
    return {};
  }

  // Returns whether it is a results object. Two games may well end alike, so each file is a game of its own.
  Result<bool> add_league_results(const std::string& file) {
    const Result<std::string> text = read_file(file, kMaxLeagueResultsBytes);
    if (!text) return error_of(text);
    std::error_code ignored;
    const std::string source = std::filesystem::weakly_canonical(file, ignored).string();
    const auto line = selfplay::league_results_line(context_.games, *text, file, source, game_);
    if (!line) return error_of(line);
    if (const std::optional<std::string>& found = *line) inputs_.lines.push_back(*found);
    return line->has_value();
  }

  const Context& context_;
  ReplayOpener opener_;
  bool has_map_;
  const GameDefinition* game_;
  ReportInputs inputs_;
  std::vector<GivenLog> logs_;
  int replays_ = 0;
};

}  // namespace

Result<ReportInputs> gather_report_inputs(const Context& context, const std::vector<std::string>& paths,
                                          const std::string& map, const GameDefinition* game) {
  InputGatherer gatherer(context, map, game);
  for (const std::string& path : paths) {
    std::error_code ignored;
    const Result<void> added =
        std::filesystem::is_directory(path, ignored) ? gatherer.add_folder(path) : gatherer.add_file(path);
    if (!added) return error_of(added);
  }
  return gatherer.finish();
}

}  // namespace crewpilot::engine
