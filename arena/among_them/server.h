// Among Them on the arena's server.
#pragma once

#include "arena/among_them/lobby.h"
#include "arena/server.h"

namespace crewpilot::among_them {

using arena::ServerEvents;
using arena::ServerSettings;

// The config must have passed check_config().
inline Result<void> serve(const Map& map, const Config& config, const ServerSettings& settings,
                          const ServerEvents& events) {
  GameLobby match(map, config, events.match);
  return arena::serve(match, settings, events);
}

}  // namespace crewpilot::among_them
