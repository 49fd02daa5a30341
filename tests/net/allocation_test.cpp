#include <gtest/gtest.h>

#include "game/bitscreen/protocol.h"
#include "net/client.h"
#include "tests/support/counting_new.h"
#include "tests/support/mock_server.h"

namespace crewpilot::net {
namespace {

TEST(Client, AllocatesNothingForASteadyFrame) {
  constexpr int kWarmUp = 10, kFrames = 200;
  const test::MockServer server([](test::RawSocket& peer) {
    peer.accept_websocket();
    for (int frame = 0; frame < kFrames; ++frame) {
      peer.write(test::ws_picture(frame));
      peer.read_message();
    }
  });
  EventLoop loop;
  Dialer dialer(loop, {});
  std::vector<long> counts;
  counts.reserve(kFrames);
  std::unique_ptr<Client> client;
  const auto answer = [&](Message /*frame*/, bool /*newer*/) {
    kBitscreen.encode({kA}, [&](std::string packet) { client->send(std::move(packet)); });
    counts.push_back(static_cast<long>(test::allocations()));
  };
  client = std::make_unique<Client>(dialer, parse_url(server.url()).value(), test::pictures_only(),
                                    ClientEvents{answer, [](const Ending&) {}});
  loop.run();
  ASSERT_EQ(counts.size(), kFrames);
  if (counts[0] == 0) GTEST_SKIP() << "Allocations are not counted in this build";
  EXPECT_EQ(counts.back(), counts[kWarmUp]);
}

}  // namespace
}  // namespace crewpilot::net
