// Reading the replays of the game and its variants.
#pragma once

#include "arena/among_them/replay_player.h"

namespace crewpilot::among_them {

// As ReplayFormat::map_name.
Result<std::string> map_in_replay(const ReplayDialect& dialect, std::string_view bytes,
                                  const std::string& name);

// `describe` gives a config as Scenario::config has it. `game` and `dialect` must outlive the reader.
ReplayReader replay_reader(const GameDefinition& game, const ReplayDialect& dialect, const Parts& parts,
                           std::string (*describe)(const Config&));

// Among Them's own.
const ReplayFormat& replay_format();

}  // namespace crewpilot::among_them
