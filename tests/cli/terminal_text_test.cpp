// Text from strangers cannot act on the terminal of whoever runs `serve` or `play`.
#include <gmock/gmock.h>

#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::HasSubstr;

TEST(TerminalText, FromAServerIsEscaped) {
  const std::pair<std::string, std::string> texts[] = {
      {"\x1b[2J\x07\x7f", " [2J  "},
      {"\xc2\x9b\xc2\x85", R"(\u009b\u0085)"},
      {"\xe2\x80\xae\xe2\x80\xac \xe2\x81\xa6\xe2\x81\xa9 \xe2\x80\x8f\xd8\x9c\xe2\x80\xa8",
       R"(\u202e\u202c \u2066\u2069 \u200f\u061c\u2028)"},
      {"\x9b \xc0\x9b \xed\xa0\x80 \xe2\x80", R"(\ufffd \ufffd\ufffd \ufffd\ufffd\ufffd \ufffd\ufffd)"},
      {"é 日本 🚀", "é 日本 🚀"},
  };
  std::string sent, shown;
  for (const auto& [text, escaped] : texts) {
    sent += "|" + text;
    shown += "|" + escaped;
  }
  const auto told = [](const std::string& answer) {
    const MockServer server([&](RawSocket& peer) { peer.read_head(), peer.write(answer); });
    return run_crewpilot({"play", server.url()}).err;
  };
  EXPECT_THAT(told("HTTP/1.1 403\r\n\r\n" + sent), HasSubstr(shown));
  EXPECT_THAT(told(texts[1].first), HasSubstr(texts[1].second));
  const MockServer closing([&](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_frame("\x03\xe8" + texts[1].first, kClose));
    peer.read_to_end();
  });
  EXPECT_THAT(run_crewpilot({"play", closing.url()}).err, HasSubstr(texts[1].second));
}

TEST(TerminalText, InAPlayersNameIsEscapedOnBothStreams) {
  Process server = start_crewpilot({"serve", "--port", "0", "--lockstep", "--config",
                                    R"({"minPlayers": 1, "maxGames": 1, "maxTicks": 5})"});
  const std::string line = server.wait_for_line("listening on ");
  const Finished bot =
      run_crewpilot({"play", line.substr(line.rfind(' ') + 1) + "?name=a%C2%9B2J%E2%80%AEz"});
  const Finished served = server.wait();
  for (const std::string& output : {served.out, served.err, bot.out})
    EXPECT_THAT(output, HasSubstr(R"(a\u009b2J\u202ez)"));
}

}  // namespace
}  // namespace crewpilot::test
