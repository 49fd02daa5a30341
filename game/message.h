// What passes between a server and a player. Shared code carries messages, and only a game reads them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "game/buttons.h"

namespace crewpilot {

inline constexpr int kTicksPerSecond = 24;

// One player's view of one tick, as the bytes that a server sends. It does not own them.
using Message = std::span<const std::uint8_t>;
using StoredMessage = std::vector<std::uint8_t>;

// A player's answer to a message. The buttons stay held until its next answer.
struct Action {
  Buttons buttons;
  std::string chat;  // Empty for none.
  // A protocol that has no such packets ignores these two.
  bool ready = false;   // The server need not wait any longer for this player before the next tick.
  std::string drawing;  // Shapes for the server's replay, in the protocol's own encoding.

  friend bool operator==(const Action&, const Action&) = default;
};

}  // namespace crewpilot
