// A `.bitreplay`: a game's config, its players' inputs, and a hash of the state after each tick.
#pragma once

#include "arena/crewrift/config.h"

namespace crewpilot::crewrift {

inline constexpr std::string_view kReplayMagic = "CREWRIFT";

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

  std::int64_t started_ms = 0;  // Unix time.
  Config config;
  std::vector<Input> inputs;  // In the order in which they apply.
  std::vector<Hash> hashes;   // Never empty, and their ticks rise from 1.
};

// Of a server's first game only. `name` is for errors.
Result<ReplayFile> read_replay_file(std::string_view bytes, std::string_view name);

}  // namespace crewpilot::crewrift
