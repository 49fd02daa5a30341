// A server's settings, in the game's own JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "game/among_them/rules.h"
#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

struct SlotConfig {
  std::string name;   // From players[]; empty for any.
  std::string token;  // From tokens[] or slots[].token; empty for none.
  std::optional<Role> role;
  std::optional<Color> color;
  std::optional<std::vector<int>> tasks;  // The stations to deal, in order. Not in the real game.
};

struct Config {
  Rules rules;
  std::uint64_t seed = 1;
  int max_games = 0;  // 0: endless.
  bool closed_roster = false;
  std::string map_path;  // Empty if not given.
  std::vector<SlotConfig> slots;
  // The real server ignores these too, but they are probably misspelt, so the user should be warned.
  std::vector<std::string> unknown_keys;
};

// `source` is inline JSON or the name of a file.
Result<Config> load_config(const std::string& source);

// Refuses a config that cannot be played on a map with this many stations.
Result<void> check_config(const Config& config, int stations);

}  // namespace crewpilot::among_them
