#include "engine/play/play.h"

#include <random>

#include "bot/client/fleet.h"
#include "engine/play/hosting.h"
#include "net/descriptors.h"

namespace crewpilot::engine {
namespace {

Result<std::vector<client::Entrant>> entrants_for(const PlayOptions& options) {
  client::JoinOptions join = options.join;
  if (!options.url.empty()) {
    if (!join.urls.empty()) return bad_input("URLs are given both with and without --url; drop --url");
    join.urls = {options.url};
  }
  join.hosted_url = hosted_url();
  // Copies started alike must neither act alike nor clash by name.
  std::random_device entropy;
  join.seed = options.seed.value_or(entropy());
  join.default_name += fmt::format("-{:04x}", entropy() & 0xffff);
  return client::plan_entrants(join);
}

Result<void> check_human_seat(const PlayOptions& options, std::size_t seats) {
  if (!options.recording.human) return {};
  if (seats > 1)
    return bad_input("--human takes one seat; give one URL, and start the bots with another `play`");
  if (options.recording.gui) return bad_input("--human has a window of its own; drop --gui");
  if (!options.bots.learn.empty())
    return bad_input("--learn needs a bot to do the walking; drop it, or --human");
  return {};
}

// The logs are finished when it returns. It sets `ended` to when the episode did.
Result<void> play_sessions(const Context& context, const PlayOptions& options, const ReportSink& on_report,
                           net::Clock::time_point& ended) {
  const auto entrants = entrants_for(options);
  if (!entrants) return error_of(entrants);
  if (Result<void> allowed = check_human_seat(options, entrants->size()); !allowed) return allowed;
  if (Result<void> room = net::make_room_for_sockets(static_cast<int>(entrants->size())); !room) return room;
  Result<PlayBots> bots = PlayBots::load(context, options.bots);
  if (!bots) return error_of(bots);
  Result<PlayRecording> recording = PlayRecording::open(context, options.recording, *entrants);
  if (!recording) return error_of(recording);

  const client::FleetSettings settings{
      .session = {.wait = std::chrono::seconds(options.wait_seconds),
                  .games = options.games,
                  .rejoin = options.rejoin},
      .connection = {.silence_limit = std::chrono::seconds(options.silence_seconds)},
      .status_interval =
          std::chrono::seconds(options.status_seconds.value_or(entrants->size() > 1 ? 10 : 0))};
  const auto make_bot = [&](std::uint64_t seed) { return bots->bot_for(seed, *recording); };
  const auto reports =
      client::run_fleet(bots->games(), *entrants, make_bot, settings, {context.progress, context.warn});
  ended = reports.front().idle_since.value_or(net::Clock::now());

  Result<void> saved;
  for (const client::SessionReport& report : reports) {
    if (saved && report.frames > 0) saved = on_report(report);
  }
  Result<void> verdict = client::verdict(reports);
  if (verdict && saved) saved = bots->finish();
  // A host would count any other exit code against the player.
  if (!saved && entrants->front().hosted) context.warn(std::exchange(saved, {}).error().message);
  return verdict ? saved : verdict;
}

}  // namespace

Result<void> play(const Context& context, PlayOptions options, const ReportSink& on_report) {
  const std::unique_ptr<client::Artifact> artifact = open_artifact(context, options.recording);
  if (options.join.port || !options.url.empty() || !options.join.address.empty())
    options.bots.map = launchers_map(context, options.bots.map);
  return play_and_leave(
      context,
      [&](net::Clock::time_point& ended) { return play_sessions(context, options, on_report, ended); },
      artifact.get());
}

}  // namespace crewpilot::engine
