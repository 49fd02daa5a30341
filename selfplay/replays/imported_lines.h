// Results lines for the games that a league played on its own servers.
#pragma once

#include "game/game_list.h"
#include "game/replay.h"

namespace crewpilot::selfplay {

// The replays of one game, map and config share a setup.
std::string replay_line(const Replay& replay);

// From a server's results object, which has no seed, length or events. Nothing if `json` is some other JSON.
// `name` is for errors, and `source` tells the game from all others. `likely` is the game to take it for if
// its keys leave that open, and may be null.
Result<std::optional<std::string>> league_results_line(const GameList& games, std::string_view json,
                                                       const std::string& name, std::string_view source,
                                                       const GameDefinition* likely);

}  // namespace crewpilot::selfplay
