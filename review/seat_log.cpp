#include "review/seat_log.h"

#include "base/files.h"
#include "nav/baking/map_loader.h"
#include "record/log_reader.h"
#include "record/memory_track.h"
#include "record/schema.h"
#include "record/zip.h"

namespace crewpilot::review {
namespace {
namespace fs = std::filesystem;

// A dump has only messages, so it gets what our perception makes of them, and no intent.
Result<SeatLog> open_dump(const GameList& games, const fs::path& file, const DumpSettings& dump,
                          const Notify& warn) {
  const std::string name = input_name(file);
  Result<Observer> observer;
  std::shared_ptr<record::MemoryTrack> track;
  const Result<FramesRead> read = read_dump(games, file, dump, [&](Message frame) -> Result<void> {
    if (!track) {
      observer =
          make_observer(games, dump, frame, name, [&] { return load_candidates(dump.map, dump.no_map); });
      if (!observer) return error_of(observer);
      track =
          std::make_shared<record::MemoryTrack>(record::LogInfo{.game = std::string(observer->game->name),
                                                                .name = fs::path(name).filename().string(),
                                                                .definition = observer->game});
    }
    const int number = track->frames();
    record::Entry entry{{.number = number,
                         .message = {frame.begin(), frame.end()},
                         .ms = std::int64_t{number} * 1000 / kTicksPerSecond}};
    if (Result<void> observed = observer->observe(frame, name); !observed) return observed;
    observer->bot->describe(entry);
    track->add(std::move(entry));
    return {};
  });
  if (!read) return error_of(read);
  if (!read->warning.empty()) warn(read->warning);
  if (const std::string& misfit = observer->bot->status().warning; !misfit.empty())
    warn(fmt::format("{}: {}", name, misfit));
  return SeatLog{name, track, observer->game};
}

// Unix times, from the start of play to the last frame.
std::optional<std::pair<std::int64_t, std::int64_t>> time_in_play(const SeatLog& seat_log) {
  const auto time_of = [&](int frame) {
    const record::Tick* tick = seat_log.track->at(frame);
    return seat_log.track->info().started_ms + (tick == nullptr ? 0 : tick->ms);
  };
  const std::optional<int> start = seat_log.start();
  if (!start) return std::nullopt;
  return std::pair{time_of(*start), time_of(seat_log.track->frames() - 1)};
}

bool may_be_one_game(const record::LogInfo& a, const record::LogInfo& b) {
  return a.game == b.game && a.match == b.match && a.server == b.server &&
         !(a.match.empty() && a.server.empty());
}

// A server plays one game at a time, and tells nobody its name. So live logs go by the clock.
bool were_played_together(const SeatLog& a, const SeatLog& b) {
  const auto first = time_in_play(a);
  const auto second = time_in_play(b);
  if (!first || !second) return false;
  const auto holds_middle = [](auto span, auto of) {
    const std::int64_t middle = of.first + (of.second - of.first) / 2;
    return middle >= span.first && middle <= span.second;
  };
  return holds_middle(*first, *second) || holds_middle(*second, *first);
}

GameLogs with_its_game(const SeatLog& seat_log) {
  const fs::path file = seat_log.name;
  const record::LogInfo& info = seat_log.track->info();
  if (!may_be_one_game(info, info)) return {{seat_log}};
  GameLogs logs{{seat_log}};
  std::error_code ignored;
  const auto neighbours = logs_in(file.has_parent_path() ? file.parent_path() : ".");
  for (const fs::path& other : neighbours.value_or(std::vector<fs::path>())) {
    if (std::ssize(logs.seat_logs) == seat_log.game->max_players || other == file ||
        fs::equivalent(other, file, ignored))
      continue;
    if (!may_be_one_game(info, record::peek_at_log(other).value_or(record::LogInfo()))) continue;
    Result<SeatLog> found = open_log({seat_log.game}, other, "");
    if (found && (!info.match.empty() || were_played_together(seat_log, *found)))
      logs.seat_logs.push_back(*std::move(found));
  }
  // Shorter names first, so that bot-9 comes before bot-10.
  std::ranges::stable_sort(logs.seat_logs, {}, [](const SeatLog& r) {
    return std::pair{r.track->info().name.size(), r.track->info().name};
  });
  logs.chosen = static_cast<int>(std::ranges::find(logs.seat_logs, seat_log.track, &SeatLog::track) -
                                 logs.seat_logs.begin());
  return logs;
}

}  // namespace

const Presentation& SeatLog::presentation() const {
  static const Presentation kPlain;
  return game != nullptr && game->presentation != nullptr ? *game->presentation : kPlain;
}

std::optional<int> SeatLog::start() const {
  const std::vector<record::Event>& events = track->events();
  const auto found = std::ranges::find(events, "start", &record::Event::kind);
  return found == events.end() ? std::nullopt : std::optional(found->frame);
}

int SeatLog::frame_in(const SeatLog& other, int frame) const {
  const std::optional<int> mine = start();
  const std::optional<int> theirs = other.start();
  const int guess = mine && theirs ? frame - *mine + *theirs : frame;
  // A player who dropped has missed some frames, which the server's own count shows.
  const auto tick_on = [](const SeatLog& log, int number) {
    const record::Tick* tick = log.track->at(number);
    return tick != nullptr ? tick->mind.tick : std::nullopt;
  };
  const std::optional<int> wanted = tick_on(*this, frame);
  const bool is_same_match = wanted && may_be_one_game(track->info(), other.track->info());
  const int near = std::max(0, std::min(guess, other.track->frames() - 1));
  const std::optional<int> found = is_same_match ? tick_on(other, near) : std::nullopt;
  return found ? near + *wanted - *found : guess;
}

Result<void> Observer::observe(Message message, std::string_view name) const {
  bot->observe(message);
  const std::optional<Error>& error = bot->status().error;
  if (error) return bad_input("{}: {}", name, error->message);
  return {};
}

Result<FramesRead> read_dump(const GameList& games, const fs::path& file, const DumpSettings& dump,
                             const FrameVisitor& visit) {
  return read_raw_frames(file, visit, games, dump.game.empty() ? nullptr : find_game(games, dump.game));
}

Result<Observer> make_observer(const GameList& games, const DumpSettings& dump, Message first,
                               std::string_view name, const std::function<Result<MapList>()>& load_maps) {
  const GameDefinition* game =
      dump.game.empty() ? guess_game(games, first).game : find_game(games, dump.game);
  if (game == nullptr || !game->protocol->accepts(first))
    return bad_input("{}: it holds no messages of {}; check the file", name,
                     game != nullptr ? game->title : "a known game");
  if (!game->has_maps && !dump.map.empty())
    return bad_input("{}: it is of {}, which has no map; drop --map", name, game->title);
  return (game->bots_need_maps ? load_maps() : MapList{}).map([&](const MapList& maps) {
    return Observer{game, game->make_observer(maps)};
  });
}

bool holds_logs(const fs::path& path) {
  std::error_code ignored;
  const std::optional<record::ZipPath> zipped = record::split_at_zip(path);
  return zipped ? zipped->inside.extension() != record::kLogExtension : fs::is_directory(path, ignored);
}

// After its last game a bot may have sat in a lobby, which is not what the user came for.
Result<fs::path> chosen_file(const fs::path& path) {
  if (!holds_logs(path)) return path;
  const auto files = logs_in(path);
  if (!files) return error_of(files);
  std::vector<std::pair<std::int64_t, fs::path>> by_age;
  for (const fs::path& file : *files)
    by_age.emplace_back(-record::peek_at_log(file).value_or(record::LogInfo()).started_ms, file);
  std::ranges::sort(by_age);
  for (const auto& [age, file] : by_age) {
    if (auto track = record::open_log(file); track && SeatLog{"", *std::move(track)}.start()) return file;
  }
  return by_age.front().second;
}

Result<SeatLog> open_log(const GameList& games, const fs::path& file, std::string_view game) {
  auto track = record::open_log(file);
  if (!track) return error_of(track);
  const std::string& stored = (*track)->info().game;
  const GameDefinition* found = find_game(games, stored);
  if (found == nullptr) {
    return bad_input("{}: it is a log of {}, which this crewpilot does not know; use a newer one",
                     file.string(), printable(stored));
  }
  if (!game.empty() && game != found->name)
    return bad_input("{}: it is a log of {}, not of {}; drop --game", file.string(), found->name, game);
  (*track)->expect(*found);
  return SeatLog{file.string(), *std::move(track), found};
}

Result<SeatLog> open_seat_log(const GameList& games, const fs::path& file, const DumpSettings& dump,
                              const Notify& warn) {
  return record::is_log(file) ? open_log(games, file, dump.game) : open_dump(games, file, dump, warn);
}

Result<GameLogs> open_game(const GameList& games, const std::vector<std::string>& paths,
                           const DumpSettings& dump, const Notify& warn) {
  std::vector<SeatLog> seat_logs;
  for (const std::string& path : paths) {
    Result<SeatLog> seat_log = chosen_file(path).and_then(
        [&](const fs::path& file) { return open_seat_log(games, file, dump, warn); });
    if (!seat_log) return error_of(seat_log);
    seat_logs.push_back(*std::move(seat_log));
  }
  if (seat_logs.size() != 1) return GameLogs{std::move(seat_logs)};
  GameLogs logs = with_its_game(seat_logs.front());
  if (holds_logs(paths.front())) logs.chosen = 0;
  return logs;
}

Result<std::vector<fs::path>> logs_in(const fs::path& folder) {
  std::vector<fs::path> files;
  const std::optional<record::ZipPath> zipped = record::split_at_zip(folder);
  if (zipped) {
    const auto names = record::list_zip(zipped->zip);
    if (!names) return error_of(names);
    for (const fs::path& name : *names) {
      // macOS adds a hidden file for each, with the same extension.
      const bool is_hidden = name.filename().string().starts_with(".");
      if (name.is_relative() && !is_hidden && name.string().starts_with((zipped->inside / "").string()))
        files.push_back(zipped->zip / name);
    }
  } else {
    std::error_code ignored;
    files.assign(fs::directory_iterator(folder, ignored), {});
  }
  std::erase_if(files, [](const fs::path& file) { return file.extension() != record::kLogExtension; });
  if (files.empty() && zipped)
    return bad_input("{}: it is a zip file with no log in it; unzip it, and give a log or a dump of frames",
                     folder.string());
  if (files.empty())
    return bad_input("{}: there is no log in it; give the folder that --record had", folder.string());
  std::ranges::sort(files);
  return files;
}

}  // namespace crewpilot::review
