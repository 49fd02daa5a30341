// Opens the replays that a user names, of whichever games they are.
#pragma once

#include <map>

#include "engine/context.h"
#include "game/replay.h"

namespace crewpilot::engine {

// By its first bytes, or else by its extension, so that a damaged one is refused as a replay.
bool is_replay(const GameList& games, const std::filesystem::path& file);

class ReplayOpener {
 public:
  // `map` is as --map takes it, and is loaded once. The context must outlive the opener.
  ReplayOpener(const Context& context, std::string map) : context_(&context), map_(std::move(map)) {}

  // It passes on the replay's warning.
  Result<Replay> open(const std::string& file);
  // Whether open() has failed for want of a map, as it would for every other file.
  [[nodiscard]] bool lacks_map() const { return lacks_map_; }

 private:
  Result<void> load_reader(const GameDefinition& game, std::string_view bytes, const std::string& file);
  // Null unless the map, which `game` refuses, is another game's.
  const GameDefinition* other_game_of_map(const GameDefinition& game);

  const Context* context_;
  std::string map_;
  std::map<const GameDefinition*, ReplayReader> readers_;
  bool lacks_map_ = false;
};

}  // namespace crewpilot::engine
