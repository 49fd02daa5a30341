// A server's settings, in the game's own JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/among_them/variant.h"
#include "base/result.h"
#include "game/among_them/rules.h"
#include "game/among_them/vocabulary.h"

namespace crewpilot::arena {
class ConfigRoot;
}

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
  Variant variant;

  // It fixes nothing for a slot that is not listed.
  [[nodiscard]] SlotConfig slot(int number) const {
    return number < std::ssize(slots) ? slots[number] : SlotConfig{};
  }
  // For the lobby's countdown to run.
  [[nodiscard]] int players_needed() const {
    return closed_roster && variant.waits_for_roster ? static_cast<int>(slots.size()) : rules.min_players;
  }
  [[nodiscard]] bool has_connect_timeout() const {
    return closed_roster && variant.connect_timeout_ticks > 0;
  }
};

// Settings are clamped to this, so that the sum of two fits an int. In ticks it is over a year.
inline constexpr int kLargestSetting = 1'000'000'000;

// Changes the fields of `config` that every variant has and `root` gives. Throws BadData.
void read_shared_fields(arena::ConfigRoot& root, Config& config);
// Leaves `value` alone unless `root` has the key or its alias. Throws BadData.
void read_number(arena::ConfigRoot& root, const char* key, int& value, std::int64_t least,
                 const char* alias = nullptr);

// `source` is inline JSON or the name of a file.
Result<Config> load_config(const std::string& source);
// From the JSON in a replay's header. Throws BadData.
Config read_replay_config(std::string_view json);

// Refuses a config that cannot be played on a map with this many stations.
Result<void> check_config(const Config& config, int stations);

}  // namespace crewpilot::among_them
