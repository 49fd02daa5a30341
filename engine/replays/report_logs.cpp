#include "engine/replays/report_logs.h"

#include <set>

#include "base/digest.h"
#include "record/log_reader.h"
#include "review/seat_log.h"
#include "selfplay/analysis/logged_game.h"

namespace crewpilot::engine {
namespace {

class LogGatherer {
 public:
  LogGatherer(const Context& context, std::size_t count, ReportInputs& inputs)
      : context_(context), count_(count), inputs_(inputs) {}

  // A log that has its game's line is done with. Any other waits for the rest of its game's.
  Result<void> add(const std::string& path) {
    const std::optional<record::LogInfo> info = record::peek_at_log(path);
    if (info && !info->result.empty()) {
      const auto known = keys_.find(digest(info->result));
      const Result<std::string> key = known != keys_.end() ? known->second : add_line(info->result, path);
      if (!key) return error_of(key);
      keys_.emplace(digest(info->result), *key);
      inputs_.files[*key].logs.emplace(info->slot, path);
      count_one();
      return {};
    }
    const Result<review::SeatLog> log = review::open_log(context_.games, path, "");
    if (!log) return error_of(log);
    const record::LogInfo& own = log->track->info();
    const std::optional<selfplay::LoggedPlay> play = selfplay::play_in(*log->track);
    // After its last game, a bot may have sat in a lobby.
    if (!play && log->start()) unfinished_.push_back(path);
    if (play &&
        copies_
            .insert(digest(fmt::format("{} {} {} {}", play->signature, own.name, own.seed, own.started_ms)))
            .second) {
      waiting_.push_back({*play, path, !own.match.empty()});
    } else {
      count_one();
    }
    return {};
  }

  // A server tells nobody which game it is playing, so live logs go by the clock.
  void add_waiting() {
    std::ranges::stable_sort(waiting_, {},
                             [](const Waiting& w) { return std::tie(w.play.signature, w.play.began_ms); });
    for (auto first = waiting_.begin(); first != waiting_.end();) {
      const auto last = std::find_if(first + 1, waiting_.end(), [&](const Waiting& other) {
        return other.play.signature != first->play.signature ||
               (!first->names_its_game && other.play.began_ms > first->play.ended_ms);
      });
      if (const Result<void> added = add_game({first, last}); !added) context_.warn(added.error().message);
      first = last;
    }
    if (unfinished_.empty()) return;
    context_.warn(fmt::format(
        "{}: it stops before its game ends, so it is left out{}", unfinished_.front(),
        unfinished_.size() > 1 ? fmt::format(", as are {} more logs", unfinished_.size() - 1) : ""));
  }

 private:
  struct Waiting {
    selfplay::LoggedPlay play;
    std::string path;
    bool names_its_game = false;
  };

  void count_one() {
    constexpr std::size_t kLogsPerWord = 200;
    if (++done_ % kLogsPerWord == 0) context_.progress(fmt::format("read {} of {} logs", done_, count_));
  }

  // Returns the game's key. `path` is one of its logs.
  Result<std::string> add_line(const std::string& line, const std::string& path) {
    const Result<selfplay::GameRecord> game = selfplay::parse_game(context_.games, line, path);
    if (!game) return error_of(game);
    inputs_.lines.push_back(line);
    const std::string& map_id = game->setup.map_id;
    if (map_id.empty() || inputs_.maps.contains(map_id) ||
        game->setup.json.find("bot_map") != std::string::npos)
      return game->key();
    const auto track = record::open_log(path);
    const SharedMap map = track ? (*track)->map() : nullptr;
    if (map && !map->source.bounds().empty()) inputs_.maps.emplace(map_id, map);
    return game->key();
  }

  Result<void> add_game(std::span<const Waiting> logs) {
    std::vector<review::SeatLog> opened;
    std::vector<record::Track*> tracks;
    for (const Waiting& log : logs) {
      Result<review::SeatLog> seat_log = review::open_log(context_.games, log.path, "");
      if (!seat_log) return error_of(seat_log);
      count_one();
      if (!selfplay::play_in(*seat_log->track) || std::ssize(tracks) == seat_log->game->max_players) continue;
      tracks.push_back(opened.emplace_back(*std::move(seat_log)).track.get());
    }
    if (tracks.empty()) return {};
    const selfplay::LoggedGame game = selfplay::logged_game(tracks);
    return add_line(game.line, opened.front().name).map([&](const std::string& key) {
      for (std::size_t k = 0; k < opened.size(); ++k) {
        if (game.seats[k] >= 0) inputs_.files[key].logs.emplace(game.seats[k], opened[k].name);
        if (const std::string damage = tracks[k]->damage(); !damage.empty()) context_.warn(damage);
      }
    });
  }

  const Context& context_;
  std::size_t count_, done_ = 0;
  ReportInputs& inputs_;
  std::map<std::uint64_t, std::string> keys_;  // By a digest of the game's line.
  std::set<std::uint64_t> copies_;
  std::vector<Waiting> waiting_;
  std::vector<std::string> unfinished_;
};

}  // namespace

Result<void> add_logs(const Context& context, const std::vector<GivenLog>& logs, ReportInputs& inputs) {
  LogGatherer gatherer(context, logs.size(), inputs);
  for (const GivenLog& log : logs) {
    Result<void> added = gatherer.add(log.path);
    if (!added && log.is_named) return added;
    if (!added) context.warn(added.error().message);
  }
  gatherer.add_waiting();
  if (logs.empty() || inputs.results_files.size() + inputs.lines.size() > 0) return {};
  return bad_input("{}: no log holds a whole game; give one that runs to its game's end", logs.front().path);
}

}  // namespace crewpilot::engine
