#include "net/protocol.h"

#include <gtest/gtest.h>

namespace crewpilot::net {
namespace {
using namespace std::string_literals;

TEST(Protocol, NoButtonPacketRestartsTheMatch) {
  for (unsigned mask = 0; mask < 256; ++mask) {
    const std::string packet = button_packet(Buttons::from_mask(mask));
    EXPECT_EQ(packet, std::string({'\0', static_cast<char>(mask % 128)}));
    EXPECT_EQ(read_packet(packet).kind, Packet::Kind::kButtons);
  }
}

TEST(Protocol, ChatIsPrintableAscii) { EXPECT_EQ(chat_packet("red\n s\xc3\xbcs\x7f~"), "\1red ss~"); }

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
    const Packet packet = read_packet(c.message);
    EXPECT_EQ(packet.kind, c.kind);
    EXPECT_EQ(packet.buttons.mask(), c.mask);
    EXPECT_EQ(packet.text, c.text);
  }
}

}  // namespace
}  // namespace crewpilot::net
