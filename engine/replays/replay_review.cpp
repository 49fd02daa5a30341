#include "engine/replays/replay_review.h"

#include "bot/policy_file.h"
#include "engine/replays/replay_opener.h"
#include "record/memory_track.h"
#include "selfplay/replays/replay_logs.h"

namespace crewpilot::engine {
namespace {

Result<review::GameLogs> logs_in_memory(const Replay& replay, const std::string& file, ReplaySeats seats) {
  const Result<LoadedPolicy> watcher = load_policy(*replay.game, "default");
  if (!watcher) return error_of(watcher);
  std::map<int, std::shared_ptr<record::MemoryTrack>> tracks;  // By seat.
  selfplay::log_replay(replay, *watcher, build_name(),
                       [&](int seat, record::LogInfo info) -> std::shared_ptr<record::Sink> {
                         if (!seats.chosen) seats.chosen = seat;
                         if (!seats.with_others && seat != seats.chosen) return nullptr;
                         return tracks[seat] = std::make_shared<record::MemoryTrack>(std::move(info));
                       });
  const int chosen = seats.chosen.value_or(0);
  if (!tracks.contains(chosen))
    return bad_input("{}: nobody played in seat {}; give --seat one that was taken, from 0", file, chosen);
  review::GameLogs logs;
  for (const auto& [seat, track] : tracks) {
    if (seat == chosen) logs.chosen = static_cast<int>(logs.seat_logs.size());
    logs.seat_logs.push_back({file, track, replay.game});
  }
  return logs;
}

}  // namespace

Result<std::optional<review::GameLogs>> logs_of_replay(const Context& context,
                                                       const std::vector<std::string>& paths,
                                                       const review::DumpSettings& settings,
                                                       ReplaySeats seats) {
  const auto file =
      std::ranges::find_if(paths, [&](const std::string& path) { return is_replay(context.games, path); });
  if (file == paths.end() && seats.chosen)
    return bad_input("--seat picks a seat of a replay; drop it, and name that seat's log");
  if (file == paths.end()) return std::nullopt;
  if (paths.size() > 1) return bad_input("{}: it is a replay, which has every seat; name it alone", *file);
  const Result<Replay> replay = ReplayOpener(context, settings.map).open(*file);
  if (!replay) return error_of(replay);
  if (!settings.game.empty() && settings.game != replay->game->name)
    return bad_input("{}: it is a replay of {}, not of {}; drop --game", *file, replay->game->name,
                     settings.game);
  return logs_in_memory(*replay, *file, seats).map([](review::GameLogs logs) {
    return std::optional(std::move(logs));
  });
}

}  // namespace crewpilot::engine
