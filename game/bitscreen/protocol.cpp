#include "game/bitscreen/protocol.h"

#include <algorithm>

#include "game/bitscreen/frame.h"

namespace crewpilot {
namespace {

constexpr char kButtonsTag = 0;
constexpr char kChatTag = 1;
constexpr unsigned kRestartMask = 255;

void encode_packets(const Action& action, const std::function<void(std::string)>& send) {
  if (!action.chat.empty()) {
    std::string packet(1, kChatTag);
    std::ranges::copy_if(action.chat, std::back_inserter(packet),
                         [](char c) { return c >= ' ' && c <= '~'; });
    send(std::move(packet));
  }
  send({kButtonsTag, static_cast<char>(action.buttons.mask())});
}

void decode_packet(std::string_view bytes, const std::function<void(const Packet&)>& take) {
  if (bytes.starts_with(kChatTag)) return take({.kind = Packet::Kind::kChat, .text = bytes.substr(1)});
  if (bytes.size() != 2 || bytes[0] != kButtonsTag) return;
  const unsigned mask = static_cast<unsigned char>(bytes[1]);
  take({mask == kRestartMask ? Packet::Kind::kRestart : Packet::Kind::kButtons, Buttons::from_mask(mask)});
}

}  // namespace

const Protocol kBitscreen = {.message_name = "128x128 frames",
                             .max_message_bytes = kFrameBytes,
                             .accepts = [](Message message) { return message.size() == kFrameBytes; },
                             .encode = encode_packets,
                             .decode = decode_packet};

}  // namespace crewpilot
