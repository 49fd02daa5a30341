#include <memory>
#include <nlohmann/json.hpp>
#include <random>

#include "bot/among_them/unmapped/pack_learner.h"
#include "bot/client/fleet.h"
#include "bot/factory.h"
#include "cli/command.h"
#include "cli/hosting.h"
#include "cli/play_games.h"
#include "net/descriptors.h"

namespace crewpilot::cli {
namespace {

struct PlayOptions {
  client::JoinOptions join;
  BotRecipe recipe;
  RecordingOptions recording;
  std::string learn, url_flag, game;
  int port = 0, slot = 0, bots = 1, games = 0, wait_seconds = 60, silence_seconds = 120, status_seconds = 10;
  bool port_given = false, slot_given = false, bots_given = false, seed_given = false, status_given = false;
  bool token_file_given = false, learn_given = false, rejoin = false;
};

Result<std::vector<client::Entrant>> entrants_for(const PlayOptions& options) {
  client::JoinOptions join = options.join;
  if (!options.url_flag.empty()) {
    if (!join.urls.empty()) return bad_input("URLs are given both with and without --url; drop --url");
    join.urls = {options.url_flag};
  }
  // An unset shell variable must not quietly mean no tokens.
  if (options.token_file_given && join.token_file.empty())
    return bad_input("--token-file is empty; name a file");
  if (options.bots_given) join.bots = options.bots;
  if (options.port_given) join.port = options.port;
  if (options.slot_given) join.slot = options.slot;
  join.hosted_url = hosted_url();
  // Copies started alike must neither act alike nor clash by name.
  std::random_device entropy;
  if (!options.seed_given) join.seed = entropy();
  join.default_name += fmt::format("-{:04x}", entropy() & 0xffff);
  return client::plan_entrants(join);
}

Result<void> print_reports(const std::vector<client::SessionReport>& reports) {
  using Json = nlohmann::ordered_json;
  for (const client::SessionReport& report : reports) {
    if (report.frames == 0) continue;
    const Json line = {{"name", report.name.empty() ? Json() : Json(report.name)},
                       {"seed", report.seed},
                       {"games", report.games},
                       {"frames", report.frames},
                       {"answered", report.answered}};
    if (auto printed = print(line.dump(-1, ' ', false, Json::error_handler_t::replace)); !printed)
      return printed;
  }
  return {};
}

// The logs are finished when it returns. It sets `ended` to when the episode did.
Result<void> play_games(const PlayOptions& options, net::Clock::time_point& ended) {
  const auto entrants = entrants_for(options);
  if (!entrants) return error_of(entrants);
  if (Result<void> room = net::make_room_for_sockets(static_cast<int>(entrants->size())); !room) return room;
  if (options.learn_given && options.game == "persephone")
    return bad_input("--learn: persephone's rooms are random; leave the flag out");
  std::shared_ptr<among_them::PackLearner> keeper;
  const PlayGames::ShipBots learners = [&](std::vector<SharedMap> maps,
                                           const among_them::PolicySpec& policy) {
    return among_them::PackLearner::open(options.learn, std::move(maps), warn)
        .and_then([&](const auto& opened) {
          keeper = opened;
          return keeper->bot_factory(policy);
        });
  };
  const Result<PlayGames> games =
      PlayGames::load(options.game, options.recipe, options.learn_given ? learners : nullptr);
  if (!games) return error_of(games);
  Result<PlayRecording> recording = games->open_recording(options.recording, *entrants);
  if (!recording) return error_of(recording);
  const auto make_bot = [&](std::uint64_t seed) { return games->bot_for(seed, *recording); };

  const bool wants_status = options.status_given || entrants->size() > 1;
  const client::FleetSettings settings{
      .session = {.wait = std::chrono::seconds(options.wait_seconds),
                  .games = options.games,
                  .rejoin = options.rejoin},
      .connection = {.silence_limit = std::chrono::seconds(options.silence_seconds)},
      .status_interval = std::chrono::seconds(wants_status ? options.status_seconds : 0)};
  const auto reports = client::run_fleet(*entrants, make_bot, settings, {progress, warn});
  ended = reports.front().idle_since.value_or(net::Clock::now());
  Result<void> saved = print_reports(reports);
  Result<void> verdict = client::verdict(reports);
  if (verdict && saved && keeper) saved = keeper->finish();
  // A host would count any other exit code against the player.
  if (!saved && entrants->front().hosted) warn(std::exchange(saved, {}).error().message);
  return verdict ? saved : verdict;
}

Result<void> play(PlayOptions options) {
  const std::unique_ptr<client::Artifact> artifact = open_artifact(options.recording);
  if (options.port_given || !options.url_flag.empty() || !options.join.address.empty())
    options.recipe.map = launchers_map(options.recipe.map);
  return play_and_leave([&](net::Clock::time_point& ended) { return play_games(options, ended); },
                        artifact.get());
}

}  // namespace

Command play_command() {
  const auto state = std::make_shared<PlayOptions>();
  PlayOptions& o = *state;
  return {
      .name = "play",
      .summary = "Plays on a live server",
      .example = "crewpilot play ws://localhost:8080/player --map path/to/the/game --bots 4",
      .options =
          {
              {"URL", &o.join.urls,
               "One or more, ws:// or wss:// (default: $COWORLD_PLAYER_WS_URL, else localhost:8080)"},
              {"--game", &o.game, "The game that the server plays (default: told from its frames)"},
              {"--map", &o.recipe.map, "The server's map: a pack, a map's JSON or the game's folder"},
              {"--no-map", &o.recipe.no_map, "Use only the sprites and font of the map"},
              {"--learn", &o.learn,
               "Keep what it learns of a ship with no map in this pack, and start from that", false, 0, 0,
               &o.learn_given},
              takes_json({"--policy", &o.recipe.policy, "How to play: a name, inline JSON or a JSON file"}),
              {"--bots", &o.bots, "How many bots, shared among the URLs (default: one each)", false, 1,
               10'000, &o.bots_given},
              {"--seed", &o.join.seed, "The first bot's seed (default: random)", false, 0, 0, &o.seed_given},
              may_be_empty(
                  {"--name", &o.join.name, "The player's name; several bots get NAME-1, NAME-2 and so on"}),
              {"--slot", &o.slot, "The first bot's slot on each server", false, 0, 10'000, &o.slot_given},
              {"--token", &o.join.tokens, "One for all, or one for each bot: repeat it, or use commas"},
              {"--token-file", &o.join.token_file, "The same from a file, one a line", false, 0, 0,
               &o.token_file_given},
              {"--games", &o.games, "Leave after this many games (default 0: never)", false, 0,
               1'000'000'000},
              {"--wait", &o.wait_seconds, "Seconds to wait for the server to come up (default 60)", false, 0,
               1'000'000},
              {"--silence", &o.silence_seconds, "Seconds of silence that end a connection (default 120)",
               false, 1, 1'000'000},
              {"--rejoin", &o.rejoin, "Connect again when a connection ends, and wait for the next game"},
              {"--status", &o.status_seconds,
               "Seconds between status lines (default: 10 with several bots; 0: none)", false, 0, 1'000'000,
               &o.status_given},
              {"--record", &o.recording.folder, "Keep a log of each bot's every game in this folder", false,
               0, 0, &o.recording.folder_given},
              {"--gui", &o.recording.gui, "Show the bots' minds in a window as they play"},
              may_be_empty({"--url", &o.url_flag, "The same as URL, for the game's launchers"}),
              may_be_empty({"--address", &o.join.address, "The server's host, instead of a URL"}),
              {"--port", &o.port, "The server's port, instead of a URL", false, 1, 65535, &o.port_given},
          },
      .run = [state] { return play(*state); },
  };
}

}  // namespace crewpilot::cli
