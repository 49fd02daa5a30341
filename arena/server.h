// The arena behind real websockets, with the routes of the real servers' player side.
#pragma once

#include <chrono>
#include <string>

#include "arena/any_match.h"
#include "net/url.h"

namespace crewpilot::arena {

struct ServerSettings {
  std::string host = "127.0.0.1";
  int port = 8080;            // 0 takes any free one.
  int fps = kTicksPerSecond;  // The most ticks a second; 0 for no limit.
  // Each tick waits for everyone's button packet for the last frame.
  bool lockstep = false;
  // After this long, lock-step goes on without a player until it next sends buttons.
  std::chrono::milliseconds patience = std::chrono::seconds(5);
};

struct ServerEvents {
  std::function<void(const net::Url& players_url)> on_listening;
  std::function<void(const std::string& line)> on_warning;
  LobbyEvents match;  // For making the match with.
};

// Returns when the match is over, or on SIGINT or SIGTERM.
Result<void> serve(Lobby& match, const ServerSettings& settings, const ServerEvents& events);

}  // namespace crewpilot::arena
