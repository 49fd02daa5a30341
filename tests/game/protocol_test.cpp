#include <gmock/gmock.h>

#include "game/bitscreen/protocol.h"
#include "game/sprite_v1/protocol.h"

namespace crewpilot {
namespace {
using namespace std::string_literals;
using testing::ElementsAre;

std::vector<std::string> packets_of(const Protocol& protocol, const Action& action) {
  std::vector<std::string> packets;
  protocol.encode(action, [&](std::string packet) { packets.push_back(std::move(packet)); });
  return packets;
}

// What a server makes of one message, in words.
std::string heard(const Protocol& protocol, std::string_view message) {
  constexpr const char* kKinds[] = {"buttons", "restart", "chat", "ready", "drawing"};
  std::string words;
  protocol.decode(message, [&](const Packet& packet) {
    words += kKinds[static_cast<int>(packet.kind)] + " "s;
    words += packet.kind == Packet::Kind::kButtons ? std::to_string(packet.buttons.mask())
                                                   : std::string(packet.text);
    words += ";";
  });
  return words;
}

TEST(Protocol, NoButtonPacketRestartsTheMatch) {
  for (unsigned mask = 0; mask < 256; ++mask) {
    const std::string packet = packets_of(kBitscreen, {Buttons::from_mask(mask)}).at(0);
    EXPECT_EQ(packet, std::string({'\0', static_cast<char>(mask % 128)}));
    EXPECT_EQ(heard(kBitscreen, packet), "buttons " + std::to_string(mask % 128) + ";");
  }
}

TEST(Protocol, ChatIsPrintableAsciiAndGoesBeforeTheButtons) {
  const Action talk{.chat = "red\n s\xc3\xbcs\x7f~"};
  EXPECT_THAT(packets_of(kBitscreen, talk), ElementsAre("\1red ss~", "\0\0"s));
  EXPECT_THAT(packets_of(sprite_v1::kProtocol, talk), ElementsAre("\x81\7\0red ss~\x84\0"s));
}

TEST(Protocol, ReadsAPlayersPackets) {
  const std::pair<std::string, const char*> cases[] = {{"\0\x28"s, "buttons 40;"},
                                                       {"\0\x81"s, "buttons 1;"},
                                                       {"\0\xff"s, "restart ;"},
                                                       {"\1hi"s, "chat hi;"},
                                                       {""s, ""},
                                                       {"\0"s, ""},
                                                       {"\0\1\1"s, ""},
                                                       {"\2\1"s, ""}};
  for (const auto& [message, words] : cases) EXPECT_EQ(heard(kBitscreen, message), words);
}

TEST(Protocol, SpriteReadyIsAMessageOfItsOwnAfterTheButtons) {
  EXPECT_THAT(packets_of(sprite_v1::kProtocol, {.buttons = kA, .ready = true}),
              ElementsAre("\x84\x20", "\x85"));
}

TEST(Protocol, ASpriteAnswerStaysUnderTheSizeAtWhichAServerCloses) {
  const Action action{
      .buttons = kA, .chat = std::string(1 << 17, 'a'), .drawing = std::string(1 << 15, '\4')};
  EXPECT_THAT(
      packets_of(sprite_v1::kProtocol, action),
      ElementsAre(testing::AllOf(testing::SizeIs(testing::Lt(1 << 16)), testing::EndsWith("\x84\x20"))));
}

TEST(Protocol, ReadsASpritePlayersRecordsAsFarAsTheFirstBadOne) {
  const std::pair<std::string, const char*> cases[] = {
      {"\x85"s, "ready ;"},
      {"\x84\1\x85"s, "buttons 1;"},
      {"\x84\xff"s, "buttons 127;"},
      {"\x84\x20\x84\0"s, "buttons 32;buttons 0;"},
      {"\x81\1\0h\x84\2\x81\1\0i"s, "chat hi;buttons 2;"},
      {"\x82\1\0\1\0\x84\4"s, "buttons 4;"},
      {"\x82\1\0\1\0\0\x83\1\1\x84\4"s, "buttons 4;"},
      {"\x86\2\0\0\0xy"s, "drawing xy;"},
      {"\x84\1\x99\x84\2"s, "buttons 1;"},
      {"\x84\1\x81\x09\0short"s, "buttons 1;"},
  };
  for (const auto& [message, words] : cases) EXPECT_EQ(heard(sprite_v1::kProtocol, message), words);
}

}  // namespace
}  // namespace crewpilot
