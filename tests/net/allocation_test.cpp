// This file replaces operator new for the whole test program, in order to count one thread's calls.
#include <gtest/gtest.h>
#include <cstdlib>

#include "net/client.h"
#include "tests/support/mock_server.h"

namespace {

long& allocations() {
  thread_local long count = 0;
  return count;
}

}  // namespace

// AddressSanitizer must keep its own.
#ifndef __SANITIZE_ADDRESS__
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations();
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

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
  const auto answer = [&](const Frame& /*frame*/, bool /*newer*/) {
    client->send(kA);
    counts.push_back(allocations());
  };
  client = std::make_unique<Client>(dialer, parse_url(server.url()).value(), ClientEvents{answer, [](const Ending&) {}});
  loop.run();
  ASSERT_EQ(counts.size(), kFrames);
  if (counts[0] == 0) GTEST_SKIP() << "Allocations are not counted in this build";
  EXPECT_EQ(counts.back(), counts[kWarmUp]);
}

}  // namespace
}  // namespace crewpilot::net
