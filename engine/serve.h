// `serve`: runs the arena as a websocket server.
#pragma once

#include "engine/scenario.h"

namespace crewpilot::engine {

struct ServeOptions {
  ScenarioOptions scenario;
  std::string host = "127.0.0.1";
  int port = 8080;
  std::optional<int> fps;  // By default, real time; or no limit in lock-step.
  bool lockstep = false;
  int patience_seconds = 5;
  bool gui = false;
};

// `on_result` gets each game's results line.
Result<void> serve(const Context& context, const ServeOptions& options, const LineSink& on_result);

}  // namespace crewpilot::engine
