#include "selfplay/results/results_file.h"

namespace crewpilot::selfplay {

ResultsFile::ResultsFile(GameList games, std::string path, LineFile file, std::vector<std::string> setups)
    : games_(std::move(games)),
      path_(std::move(path)),
      file_(std::move(file)),
      setups_(std::move(setups)),
      takes_all_(setups_.empty()) {}

Result<ResultsFile> ResultsFile::open(const GameList& games, const std::string& path,
                                      std::vector<std::string> setups, const Notify& warn,
                                      const std::function<void(const GameRecord&)>& on_game) {
  Result<LineFile> file = LineFile::open(path);
  if (!file) return error_of(file);
  ResultsFile results(games, path, *std::move(file), std::move(setups));
  if (results.is_stream()) return results;

  const auto note = [&](const StoredGame& game) {
    results.note(game.record, {game.offset, std::ssize(game.line) + 1});
    if (on_game) on_game(game.record);
    return Result<void>{};
  };
  const Result<void> ready =
      results.file_
          .claim([&] { warn(path + ": another run is using it, so this one waits for that to end"); })
          .and_then([&] { return read_results(games, path, note, warn); })
          .and_then([&](std::int64_t) { return results.file_.mend(); });
  if (!ready) return error_of(ready);
  std::ranges::stable_sort(results.entries_, {}, &Entry::key);
  results.found_ = results.entries_.size();
  return results;
}

void ResultsFile::note(const GameRecord& game, LineFile::Span span) {
  const std::size_t setup = std::ranges::find(setups_, game.setup.id) - setups_.begin();
  if (setup == setups_.size() && takes_all_ && !game.setup.id.empty()) setups_.push_back(game.setup.id);
  if (setup < setups_.size() && !is_stream()) entries_.push_back({{setup, game.seed, !game.crashed()}, span});
}

Result<std::optional<GameRecord>> ResultsFile::find(int setup, std::uint64_t seed) const {
  const std::span found(entries_.data(), found_);
  const decltype(Entry::key) key(setup, seed, true);
  const auto entry = std::ranges::lower_bound(found, key, {}, &Entry::key);
  if (entry == found.end() || entry->key != key) return std::nullopt;
  return file_.read(entry->span).and_then([&](const std::string& line) {
    return parse_game(games_, line, path_);
  });
}

Result<void> ResultsFile::add(const GameRecord& game, std::string_view line) {
  return file_.append(line).map([&](LineFile::Span span) { note(game, span); });
}

Result<void> ResultsFile::sort() {
  std::ranges::stable_sort(entries_, {}, &Entry::key);
  std::vector<LineFile::Span> spans;
  spans.reserve(entries_.size());
  for (const Entry& entry : std::exchange(entries_, {})) spans.push_back(entry.span);
  found_ = 0;
  return file_.rearrange(spans);
}

Result<Merged> merge_results(const GameList& games, const std::vector<std::string>& inputs,
                             const std::string& output, const Notify& warn, const GameDefinition* only) {
  std::error_code ignored;
  const bool is_new = !std::filesystem::exists(std::filesystem::symlink_status(output, ignored));
  Merged merged;
  DistinctGames distinct(games, warn, only);
  bool had_games = false;
  Result<ResultsFile> file = ResultsFile::open(games, output, {}, warn, [&](const GameRecord& game) {
    distinct.admit(game);
    had_games = true;
  });
  if (!file) return error_of(file);
  if (file->is_stream())
    return bad_input("{}: games cannot be sorted there; give -o an ordinary file", output);
  const Result<void> read = distinct.read(inputs, [&](const StoredGame& game) {
    ++merged.added;
    return file->add(game.record,
                     without_stored_secrets(game.line.substr(0, game.line.find_last_not_of('\r') + 1)));
  });
  if (!read && is_new && !had_games) std::filesystem::remove(output, ignored);
  merged.kept = distinct.count() - merged.added;
  merged.repeats = distinct.repeats();
  return read.and_then([&] { return file->sort(); }).map([&] { return merged; });
}

}  // namespace crewpilot::selfplay
