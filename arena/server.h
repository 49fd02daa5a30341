// The arena behind real websockets, with the routes of the real servers' player side.
#pragma once

#include <chrono>
#include <string>

#include "arena/overview.h"
#include "game/game_definition.h"
#include "net/url.h"

namespace crewpilot::arena {

struct ServerSettings {
  std::string host = "127.0.0.1";
  int port = 8080;            // 0 takes any free one.
  int fps = kTicksPerSecond;  // The most ticks a second; 0 for no limit.
  bool heeds_ready = true;    // Where the game allows it, a tick comes sooner once every player is ready.
  // Each tick waits for everyone's button packet for the last frame.
  bool lockstep = false;
  // After this long, lock-step goes on without a player until it next sends buttons.
  std::chrono::milliseconds patience = std::chrono::seconds(5);
};

struct ServerEvents {
  std::function<void(const net::Url& players_url)> on_listening;
  Notify on_warning, on_progress;
  // One line of JSON for each finished game. An error stops the server.
  std::function<Result<void>(const std::string& line)> on_result;
  std::function<void(Overview)> on_tick;  // It may be null.
};

// Returns when the scenario's lobby is over, or on SIGINT or SIGTERM.
Result<void> serve(const Scenario& scenario, const ServerSettings& settings, const ServerEvents& events);

}  // namespace crewpilot::arena
