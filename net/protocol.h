// Bitscreen v1: what the binary messages between a player and a server mean.
#pragma once

#include <string>
#include <string_view>

#include "game/buttons.h"

namespace crewpilot::net {

std::string button_packet(Buttons buttons);
// Bytes that are not printable ASCII are left out.
std::string chat_packet(std::string_view text);

// A player's message, as a server reads it.
struct Packet {
  enum class Kind { kIgnored, kButtons, kRestart, kChat };
  Kind kind = Kind::kIgnored;
  Buttons buttons;
  std::string_view text;  // Points into the message.
};
Packet read_packet(std::string_view message);

// What a server seems to speak, from the start of a message that is not a frame: "the sprite protocol".
std::string guess_protocol(bool is_text, std::string_view start, std::size_t whole_size);

}  // namespace crewpilot::net
