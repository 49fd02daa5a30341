// What every command is given besides its options. Each command is a function in this folder, and none
// prints.
#pragma once

#include "base/files.h"
#include "game/game_list.h"

namespace crewpilot::selfplay {
struct Batch;
}

namespace crewpilot::engine {

// The version, and the commit if it was built from a checkout. cmake/BuildName.cmake defines it.
std::string build_name();

// Takes one line of a command's output, as soon as it is known. An error ends the command.
using LineSink = std::function<Result<void>(const std::string& line)>;
using Job = std::function<Result<void>()>;

struct Context {
  GameList games;
  Notify progress = [](const std::string&) {};
  Notify warn = [](const std::string&) {};
  // Calls `play`, which plays the batch. It may first set the batch's callbacks, to show progress or to stop
  // it.
  std::function<Result<void>(selfplay::Batch& batch, const Job& play)> watch_batch =
      [](selfplay::Batch&, const Job& play) { return play(); };

  // An empty name means the default game.
  [[nodiscard]] Result<const GameDefinition*> game(std::string_view name) const {
    if (const GameDefinition* found = find_game(games, name)) return found;
    return bad_input("--game: there is no game \"{}\"; see crewpilot --help", printable(name));
  }
  // An empty name means any game, and gives null.
  [[nodiscard]] Result<const GameDefinition*> only_game(std::string_view name) const {
    return name.empty() ? nullptr : game(name);
  }
};

// For a flag that needs a game with maps.
inline tl::unexpected<Error> has_no_maps(std::string_view flag, const GameDefinition& game) {
  return bad_input("{}: {} {}; leave the flag out", flag, game.name,
                   game.has_maps ? "sends its players the map" : "has no maps");
}

}  // namespace crewpilot::engine
