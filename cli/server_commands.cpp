#include <csignal>

#include "base/json_line.h"
#include "cli/options.h"
#include "engine/bake.h"
#include "engine/play/play.h"
#include "engine/serve.h"

namespace crewpilot::cli {
namespace {

Result<void> print_session(const client::SessionReport& report) {
  using Json = nlohmann::ordered_json;
  return print(json_line({{"name", report.name.empty() ? Json() : Json(report.name)},
                          {"seed", report.seed},
                          {"games", report.games},
                          {"frames", report.frames},
                          {"answered", report.answered}}));
}

void add_play(Commands& commands) {
  const auto o = std::make_shared<engine::PlayOptions>();
  CLI::App& c = commands.add("play", "Plays on a live server",
                             "crewpilot play ws://localhost:8080/player --map path/to/the/game --bots 4",
                             [o, &commands] { return engine::play(commands.context, *o, print_session); });
  c.add_option("URL", o->join.urls,
               "One or more, ws:// or wss:// (default: $COWORLD_PLAYER_WS_URL, else localhost:8080)");
  commands.add_game(c, o->bots.game, "The game that the server plays (default: told from its frames)");
  ignored_if_empty(
      c.add_option("--map", o->bots.map, "The server's map: a pack, a map's JSON or the game's folder"));
  c.add_flag("--no-map", o->bots.no_map, "Use only the sprites and font of the map");
  not_empty(c.add_option("--learn", o->bots.learn,
                         "Keep what it learns of a ship with no map in this pack, and start from that"));
  json_text(not_empty(c.add_option("--policy", o->bots.policy,
                                   "How to play: a name, inline JSON, or a .json or .py file")))
      ->envname("CREWPILOT_POLICY");
  c.add_option("--bots", o->join.bots, "How many bots, shared among the URLs (default: one each)")
      ->transform(whole(1, 10'000));
  c.add_option("--seed", o->seed, "The first bot's seed (default: random)")->transform(whole());
  c.add_option("--name", o->join.name, "The player's name; several bots get NAME-1, NAME-2 and so on");
  c.add_option("--slot", o->join.slot, "The first bot's slot on each server")->transform(whole(0, 10'000));
  c.add_option("--token", o->join.tokens, "One for all, or one for each bot: repeat it, or use commas")
      ->allow_extra_args(false);
  not_empty(c.add_option("--token-file", o->join.token_file, "The same from a file, one a line"));
  c.add_option("--games", o->games, "Leave after this many games (default 0: never)")
      ->transform(whole(0, 1'000'000'000));
  c.add_option("--wait", o->wait_seconds, "Seconds to wait for the server to come up (default 120)")
      ->transform(whole(0, 1'000'000));
  c.add_option("--silence", o->silence_seconds, "Seconds of silence that end a connection (default 120)")
      ->transform(whole(1, 1'000'000));
  c.add_flag("--rejoin", o->rejoin, "Connect again when a connection ends, and wait for the next game");
  c.add_option("--status", o->status_seconds,
               "Seconds between status lines (default: 10 with several bots; 0: none)")
      ->transform(whole(0, 1'000'000));
  not_empty(
      c.add_option("--record", o->recording.folder, "Keep a log of each bot's every game in this folder"));
  c.add_flag("--gui", o->recording.gui, "Show what the bots believe in a window as they play");
  c.add_flag("--human", o->recording.human, "Play yourself, from the keyboard in a window");
  c.add_flag("--debug-drawing", o->recording.debug_drawing,
             "Send each bot's route and intent for the server's replay, if its game has debug drawing");
  c.add_option("--url", o->url, "The same as URL, for the game's launchers");
  c.add_option("--address", o->join.address, "The server's host, instead of a URL");
  c.add_option("--port", o->join.port, "The server's port, instead of a URL")->transform(whole(1, 65535));
}

void add_serve(Commands& commands) {
  const auto o = std::make_shared<engine::ServeOptions>();
  CLI::App& c = commands.add(
      "serve", "Runs the built-in arena as a websocket server",
      R"(crewpilot serve --port 8080 --config '{"minPlayers": 5, "maxGames": 1}')", [o, &commands] {
        std::signal(SIGPIPE, SIG_IGN);  // A launcher may read the address and then close the pipe.
        return engine::serve(commands.context, *o, print);
      });
  add_scenario_options(commands, c, o->scenario);
  c.add_option("--port", o->port, "The port (default 8080); 0 picks a free one")->transform(whole(0, 65535));
  not_empty(c.add_option("--host", o->host, "The address to listen on (default 127.0.0.1)"));
  c.add_option("--fps", o->fps, "Ticks a second; 0 is no limit (default 24, or 0 with --lockstep)")
      ->transform(whole(0, 1'000'000));
  c.add_flag("--lockstep", o->lockstep, "Wait for every player's answer to each frame");
  c.add_flag("--gui", o->gui, "Show the whole game in a window as it is played");
  c.add_option("--patience", o->patience_seconds,
               "Seconds that --lockstep waits for a silent player (default 5)")
      ->transform(whole(1, 86'400));
}

Result<void> print_map(const SharedMap& map) {
  const MapSource& source = map->source;
  return print(fmt::format("{}: {}x{}, {} floor pixels, {} stations, {} vents, {} rooms, {} waypoints",
                           printable(source.name), source.bounds().w, source.bounds().h, map->floor.count(),
                           source.stations.size(), source.vents.size(), source.rooms.size(),
                           map->graph.size()));
}

void add_bake(Commands& commands) {
  const auto o = std::make_shared<engine::BakeOptions>();
  CLI::App& c = commands.add("bake", "Makes and checks a map pack, and keeps it in the cache",
                             "crewpilot bake path/to/the/game -o skeld.pack", [o, &commands] {
                               return engine::bake(commands.context, *o).and_then(print_map);
                             });
  ignored_if_empty(
      c.add_option("MAP", o->map, "A map's JSON, the game's folder or a pack (default: the built-in ship)"));
  ignored_if_empty(c.add_option("-o,--output", o->output, "Also write the pack to this file"));
  std::vector<std::string> mapped;
  for (const GameDefinition* game : commands.context.games) {
    if (game->bots_need_maps) mapped.emplace_back(game->name);
  }
  c.add_option("--game")->description("Only a game that has maps")->check(CLI::IsMember(mapped));
}

}  // namespace

void add_scenario_options(const Commands& commands, CLI::App& command, engine::ScenarioOptions& options) {
  commands.add_game(command, options.game, "The game (default: the first of those)");
  ignored_if_empty(command.add_option(
      "--map", options.map, "A pack, a map's JSON or the game's folder (default: the built-in ship)"));
  json_text(not_empty(
      command.add_option("--config", options.config, "The game's settings: a JSON file, or inline JSON")));
  ignored_if_empty(
      command.add_option("--results", options.results, "Add a JSON line for each game to this file"));
}

void add_server_commands(Commands& commands) {
  add_play(commands);
  add_serve(commands);
  add_bake(commands);
}

}  // namespace crewpilot::cli
