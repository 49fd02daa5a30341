#include <csignal>
#include <memory>

#include "arena/among_them/server.h"
#include "arena/persephone/lobby.h"
#include "cli/arena_setup.h"

namespace crewpilot::cli {
namespace {

struct ServeOptions {
  ArenaOptions arena;
  arena::ServerSettings settings;
  int patience_seconds = 5;
  bool fps_given = false;
};

Result<void> serve(ServeOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);  // A launcher may read the address and then close the pipe.
  Result<ArenaSetup> setup = ArenaSetup::open(options.arena);
  if (!setup) return error_of(setup);
  const auto on_result = [&](const std::string& line) {
    const Result<void> saved = setup->save(line);
    const Result<void> printed = print(line);
    return saved ? printed : saved;
  };
  const auto on_listening = [&](const net::Url& url) {
    setup->warn_of_unknown_fields();
    progress("listening on " + url.server());
  };

  if (options.settings.lockstep && !options.fps_given) options.settings.fps = 0;
  options.settings.patience = std::chrono::seconds(options.patience_seconds);
  const arena::ServerEvents events{on_listening, warn, {progress, on_result}};
  if (!setup->persephone) return among_them::serve(*setup->map, setup->config, options.settings, events);
  persephone::GameLobby match(*setup->persephone, events.match);
  return arena::serve(match, options.settings, events);
}

}  // namespace

Command serve_command() {
  const auto state = std::make_shared<ServeOptions>();
  ServeOptions& o = *state;
  return {
      .name = "serve",
      .summary = "Runs the built-in arena as a websocket server",
      .example = R"(crewpilot serve --port 8080 --config '{"minPlayers": 5, "maxGames": 1}')",
      .options = o.arena.with({
          {"--port", &o.settings.port, "The port (default 8080); 0 picks a free one", false, 0, 65535},
          {"--host", &o.settings.host, "The address to listen on (default 127.0.0.1)"},
          {"--fps", &o.settings.fps, "Ticks a second; 0 is no limit (default 24, or 0 with --lockstep)",
           false, 0, 1'000'000, &o.fps_given},
          {"--lockstep", &o.settings.lockstep, "Wait for every player's answer to each frame"},
          {"--patience", &o.patience_seconds, "Seconds that --lockstep waits for a silent player (default 5)",
           false, 1, 86'400},
      }),
      .run = [state] { return serve(*state); },
  };
}

}  // namespace crewpilot::cli
