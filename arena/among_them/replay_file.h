// A `.bitreplay`: a game's config, its players' inputs, and a hash of the state after each tick.
#pragma once

#include "arena/among_them/state_hash.h"

namespace crewpilot::among_them {

// What differs between the replays of the game and its variants. Their records are the same.
struct ReplayDialect {
  std::string_view title;
  std::string_view magic;  // The header starts with these four.
  int format = 0;
  std::string_view game, version;
  Config (*read_config)(std::string_view json) = nullptr;  // Throws BadData.
  std::uint64_t (*state_hash)(const Game& game) = nullptr;
};

inline constexpr ReplayDialect kReplayDialect{"Among Them",       "BITWORLD",      4, "among_them", "2",
                                              read_replay_config, plain_state_hash};

struct ReplayFile {
  struct Input {
    enum class Kind { kLeave, kJoin, kButtons, kChat };  // Within a tick they apply in this order.
    int tick = 0;                                        // The tick count at which it applies.
    Kind kind = Kind::kButtons;
    int index = 0;     // In the list of players.
    int number = 0;    // A mask; or the slot of a join, which is -1 for any.
    std::string text;  // A name, or chat.
  };
  struct Hash {
    int tick = 0;
    std::uint64_t value = 0;
  };

  const ReplayDialect* dialect = nullptr;
  std::int64_t started_ms = 0;  // Unix time.
  Config config;                // Without its tokens.
  std::vector<Input> inputs;    // In the order in which they apply.
  std::vector<Hash> hashes;     // Never empty, and their ticks rise from 1.
};

// Of a server's first game only. `name` is for errors.
Result<ReplayFile> read_replay_file(const ReplayDialect& dialect, std::string_view bytes,
                                    std::string_view name);

}  // namespace crewpilot::among_them
