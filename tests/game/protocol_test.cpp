#include "game/bitscreen/protocol.h"

#include <gmock/gmock.h>

namespace crewpilot {
namespace {
using namespace std::string_literals;

std::vector<std::string> packets_of(const Action& action) {
  std::vector<std::string> packets;
  kBitscreen.encode(action, [&](std::string packet) { packets.push_back(std::move(packet)); });
  return packets;
}

TEST(Protocol, NoButtonPacketRestartsTheMatch) {
  for (unsigned mask = 0; mask < 256; ++mask) {
    const std::string packet = packets_of({Buttons::from_mask(mask)}).at(0);
    EXPECT_EQ(packet, std::string({'\0', static_cast<char>(mask % 128)}));
    EXPECT_EQ(kBitscreen.decode(packet).kind, Packet::Kind::kButtons);
  }
}

TEST(Protocol, ChatIsPrintableAsciiAndGoesBeforeTheButtons) {
  EXPECT_THAT(packets_of({.chat = "red\n s\xc3\xbcs\x7f~"}), testing::ElementsAre("\1red ss~", "\0\0"s));
}

TEST(Protocol, ReadsAPlayersPackets) {
  using enum Packet::Kind;
  const struct {
    std::string message;
    Packet::Kind kind;
    int mask;
    std::string_view text;
  } cases[] = {
      {"\0\x28"s, kButtons, 40, ""}, {"\0\x81"s, kButtons, 1, ""}, {"\0\xff"s, kRestart, 0, ""},
      {"\1hi"s, kChat, 0, "hi"},     {""s, kIgnored, 0, ""},       {"\0"s, kIgnored, 0, ""},
      {"\0\1\1"s, kIgnored, 0, ""},  {"\2\1"s, kIgnored, 0, ""},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(testing::PrintToString(c.message));
    const Packet packet = kBitscreen.decode(c.message);
    EXPECT_EQ(packet.kind, c.kind);
    EXPECT_EQ(packet.buttons.mask(), c.mask);
    EXPECT_EQ(packet.text, c.text);
  }
}

}  // namespace
}  // namespace crewpilot
