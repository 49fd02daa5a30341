// How a game's messages travel over a websocket. Several games may share one protocol.
#pragma once

#include <functional>
#include <string_view>

#include "game/message.h"

namespace crewpilot {

// A player's packet, as a server reads it.
struct Packet {
  enum class Kind { kIgnored, kButtons, kRestart, kChat };
  Kind kind = Kind::kIgnored;
  Buttons buttons;
  std::string_view text;  // Points into the packet's bytes.
};

struct Protocol {
  std::string_view message_name;  // For errors, in the plural: "128x128 frames".
  std::size_t max_message_bytes = 0;
  // Whether a server's message is a player's view. A client skips any other.
  bool (*accepts)(Message) = nullptr;
  // Calls `send` with each packet. The buttons go last, since a server in lock-step takes them as the end of
  // the answer.
  void (*encode)(const Action&, const std::function<void(std::string)>& send) = nullptr;
  Packet (*decode)(std::string_view bytes) = nullptr;
};

}  // namespace crewpilot
