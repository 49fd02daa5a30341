#include "net/protocol.h"

#include <fmt/core.h>

namespace crewpilot::net {
namespace {

constexpr char kButtonsTag = 0;
constexpr char kChatTag = 1;
constexpr unsigned kRestartMask = 255;

// A sprite server opens by clearing its objects (tag 4) or defining a layer (tag 6), a viewport (tag 5) or a
// sprite (tag 1). Tags 2 and 3 place and remove objects.
constexpr char kFirstSpriteTag = 1;
constexpr char kLastSpriteTag = 6;

}  // namespace

std::string button_packet(Buttons buttons) { return {kButtonsTag, static_cast<char>(buttons.mask())}; }

std::string chat_packet(std::string_view text) {
  std::string packet(1, kChatTag);
  for (const char c : text) {
    if (c >= ' ' && c <= '~') packet += c;
  }
  return packet;
}

Packet read_packet(std::string_view message) {
  if (message.starts_with(kChatTag)) return {.kind = Packet::Kind::kChat, .text = message.substr(1)};
  if (message.size() != 2 || message[0] != kButtonsTag) return {};
  const unsigned mask = static_cast<unsigned char>(message[1]);
  if (mask == kRestartMask) return {.kind = Packet::Kind::kRestart};
  return {.kind = Packet::Kind::kButtons, .buttons = Buttons::from_mask(mask)};
}

std::string guess_protocol(bool is_text, std::string_view start, std::size_t whole_size) {
  if (start.starts_with('{') || start.starts_with('[')) return "a JSON protocol";
  if (is_text) return start.starts_with("reward ") ? "the reward protocol" : "a text protocol";
  if (!start.empty() && start[0] >= kFirstSpriteTag && start[0] <= kLastSpriteTag)
    return "the sprite protocol";
  return fmt::format("another binary protocol (a message of {} bytes)", whole_size);
}

}  // namespace crewpilot::net
