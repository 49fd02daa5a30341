#include "net/client.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <future>
#include <latch>

#include "game/bitscreen/frame.h"
#include "tests/support/mock_server.h"

namespace crewpilot::net {
namespace {
using namespace std::chrono_literals;
using namespace std::string_literals;
using test::MockServer;
using test::RawSocket;
using test::ws_frame;
using test::ws_picture;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Visit {
  std::vector<int> frames;    // The last byte of each.
  std::vector<int> answered;  // Those with no newer one waiting.
  Ending ending;
};

// Connects, answers each newest frame with its last byte as the buttons, and stays to the end.
Visit visit(const std::string& url, const ClientSettings& settings = {}) {
  EventLoop loop;
  Dialer dialer(loop, settings);
  Visit seen;
  std::unique_ptr<Client> client;
  const auto on_frame = [&](Message frame, bool newer_waiting) {
    seen.frames.push_back(frame.back());
    if (newer_waiting) return;
    seen.answered.push_back(frame.back());
    client->send({'\0', static_cast<char>(Buttons::from_mask(frame.back()).mask())});
  };
  client = std::make_unique<Client>(dialer, parse_url(url).value(), test::pictures_only(),
                                    ClientEvents{on_frame, [&](const Ending& end) { seen.ending = end; }});
  loop.run();
  return seen;
}

std::string next_bytes(RawSocket& peer) { return peer.read_message().value_or(test::WsMessage{}).bytes; }

void play_two_frames(RawSocket& peer) {
  peer.accept_websocket();
  for (const char fill : {'\1', '\2'}) {
    peer.write(ws_picture(fill));
    EXPECT_EQ(next_bytes(peer), std::string({'\0', fill}));
  }
}

TEST(Client, TradesFramesForButtonsUntilABareEof) {
  const MockServer server(play_two_frames);
  const Visit seen = visit(server.url());
  EXPECT_THAT(seen.answered, ElementsAre(1, 2));
  EXPECT_EQ(seen.ending.kind, Ending::Kind::kClosed);
}

TEST(Client, ConnectsOverIpv6) {
  MockServer server(MockServer::Family::kIpv6);
  if (server.port() == 0) GTEST_SKIP() << "No IPv6 loopback";
  server.start(play_two_frames);
  EXPECT_THAT(visit(fmt::format("ws://[::1]:{}/player", server.port())).frames, ElementsAre(1, 2));
}

TEST(Client, AnswersAFrameThatOnlyStraysOrHalfAFrameFollow) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    const std::string second = ws_picture(2);
    peer.write(ws_picture(1) + ws_frame("hello", test::kText) + second.substr(0, 5000));
    EXPECT_EQ(next_bytes(peer), "\0\1"s);
    peer.write(second.substr(5000));
    EXPECT_EQ(next_bytes(peer), "\0\2"s);
  });
  EXPECT_THAT(visit(server.url()).answered, ElementsAre(1, 2));
}

TEST(Client, SkipsStraysOfAnySizeAndJoinsFragments) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_frame("{\"hello\":1}", test::kText) + ws_picture(1));
    next_bytes(peer);
    for (const std::size_t size : {0, 1, 8191, 8193, 16384, 20 << 20})
      peer.write(ws_frame(std::string(size, 'x')));
    peer.write(ws_frame(std::string(kFrameBytes, 'x'), test::kText));
    peer.write(ws_frame(std::string(100, '\2'), test::kBinary, false) + ws_frame("", test::kPong) +
               ws_frame(std::string(kFrameBytes - 100, '\2'), test::kContinuation, false) +
               ws_frame("", test::kContinuation));
    next_bytes(peer);
  });
  EXPECT_THAT(visit(server.url()).frames, ElementsAre(1, 2));
}

// The other end of a connection that has both ends in this process.
int far_end_of(const RawSocket& peer) {
  sockaddr_in wanted{}, found{};
  socklen_t size = sizeof wanted;
  getpeername(peer.descriptor(), reinterpret_cast<sockaddr*>(&wanted), &size);
  for (int other = 0; other < 1024; ++other) {
    if (getsockname(other, reinterpret_cast<sockaddr*>(&found), &size) == 0 &&
        found.sin_port == wanted.sin_port)
      return other;
  }
  return -1;
}

TEST(Client, AcknowledgesEveryHeaderAtOnceSoThatTheBodyCanFollow) {
  std::promise<RawSocket> accepted;
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    accepted.set_value(std::move(peer));
  });
  EventLoop loop;
  Dialer dialer(loop, {});
  int frames = 0;
  Client client(dialer, parse_url(server.url()).value(), test::pictures_only(),
                {[&](Message, bool) { ++frames; }, [](const Ending&) {}});
  const auto run_until = [&](const auto& done) {
    while (!done()) loop.run_one(Clock::now() + 1ms);
    loop.run_ready();
  };
  auto future = accepted.get_future();
  run_until([&] { return future.wait_for(0s) == std::future_status::ready; });
  RawSocket peer = future.get();
  const int ours = far_end_of(peer);
  const auto unread = [&] {
    int bytes = 0;
    ioctl(ours, FIONREAD, &bytes);
    return bytes;
  };

  for (int frame = 1; frame <= 3; ++frame) {
    peer.write(ws_picture(frame).substr(0, 4));
    while (unread() == 0) std::this_thread::yield();
    int quick = 0;  // As the kernel sets it whenever the client answers promptly.
    socklen_t size = sizeof quick;
    ASSERT_EQ(setsockopt(ours, IPPROTO_TCP, TCP_QUICKACK, &quick, size), 0);
    run_until([&] { return unread() == 0; });
    getsockopt(ours, IPPROTO_TCP, TCP_QUICKACK, &quick, &size);
    EXPECT_EQ(quick, 1) << "frame " << frame;
    peer.write(ws_picture(frame).substr(4));
    run_until([&] { return frames == frame; });
  }
  client.close();
  shutdown(peer.descriptor(), SHUT_RDWR);
  loop.run();
}

TEST(Client, KeepsItsPacketsInOrderWhenTheSocketIsFull) {
  constexpr int kChats = 300;
  const auto text = [](int index) { return std::to_string(index) + std::string(60'000, 'x'); };
  std::latch all_queued(1);
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_picture(1));
    all_queued.wait();
    for (int index = 0; index < kChats; ++index) {
      const std::string wanted = "\1" + text(index);
      std::string got = next_bytes(peer);
      for (std::string part = got; !part.empty() && got.size() < wanted.size(); got += part)
        part = next_bytes(peer);
      ASSERT_TRUE(got == wanted) << index;
    }
  });
  EventLoop loop;
  Dialer dialer(loop, {});
  Timer later(loop);
  std::unique_ptr<Client> client;
  const auto flood = [&](Message /*frame*/, bool /*newer*/) {
    for (int index = 0; index < kChats; ++index) client->send("\1" + text(index));
    later.after(0s, [&] { all_queued.count_down(); });
  };
  client = std::make_unique<Client>(dialer, parse_url(server.url()).value(), test::pictures_only(),
                                    ClientEvents{flood, [](const Ending&) {}});
  loop.run();
}

TEST(Client, PassesOnTheReasonInACloseFrame) {
  const MockServer server([](RawSocket& peer) {
    play_two_frames(peer);
    peer.write(ws_frame("\x03\xe8match over", test::kClose));
    EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
  });
  EXPECT_EQ(visit(server.url()).ending.cause, "it closed the connection (\"match over\")");
}

TEST(Client, SaysWhyThereWasNoUpgrade) {
  using enum Ending::Kind;
  const struct {
    std::string answer;
    Ending::Kind kind;
    std::string_view cause;
  } cases[] = {
      {"HTTP/1.1 403\r\nContent-Length: 11\r\n\r\nBad token.\n", kFailed,
       "refused this player (HTTP 403: Bad token)"},
      {"HTTP/1.1 403 Forbidden\r\n\r\nNo SECRET here\nmore", kFailed, "(HTTP 403: No *** here)"},
      {"HTTP/1.1 403\r\nContent-Length: 99\r\n\r\ncut sh", kFailed, "(HTTP 403: cut sh)"},
      {"HTTP/1.1 409\r\nContent-Length: 6\r\n\r\nkicked", kFailed, "(HTTP 409: kicked)"},
      {"HTTP/1.1 200\r\nContent-Length: 5\r\n\r\nhello", kFailed,
       "(HTTP 200: hello) instead of opening a websocket"},
      {"HTTP/1.0 404 Not Found\r\n\r\n<html>", kFailed, "(HTTP 404) instead"},
      {"HTTP/1.1 400 Bad Request\r\n\r\n<p>Plain HTTP sent to an HTTPS port", kFailed, "use wss://"},
      {"HTTP/1.1 503\r\nContent-Length: 0\r\n\r\n", kNotUp, "HTTP 503"},
      {"HTTP/1.1 101\r\nUpgrade: websocket\r\n\r\n", kFailed, "handshake is not valid"},
      {"SSH-2.0-mock\r\n", kFailed, "does not speak HTTP (it said \"SSH-2.0-mock\")"},
      {"\x15\x03\x01\x00\x02\x02\x46"s, kFailed, "use wss://"},
      {"", kFailed, "hung up without answering"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.answer);
    const MockServer server([&](RawSocket& peer) {
      peer.read_head();
      peer.write(c.answer);
    });
    const Ending ending = visit(server.url("/player?token=SECRET")).ending;
    EXPECT_EQ(ending.kind, c.kind);
    EXPECT_THAT(ending.cause, HasSubstr(c.cause));
    EXPECT_THAT(ending.cause, Not(HasSubstr("\n")));
  }
}

TEST(Client, TellsAnAbsentServerFromAMuteOne) {
  MockServer server;
  EXPECT_EQ(visit(server.url()).ending.kind, Ending::Kind::kNotUp);
  server.start([](RawSocket& peer) { peer.read_to_end(); });
  EXPECT_THAT(visit(server.url(), {.handshake_limit = 1s}).ending.cause, HasSubstr("never answered"));
}

TEST(Client, FailsForGoodOnAnUnknownHost) {
  // An empty label cannot be put in a DNS query, so none is sent.
  const Ending ending = visit("ws://no..host/player").ending;
  EXPECT_EQ(ending.kind, Ending::Kind::kFailed);
  EXPECT_THAT(ending.cause, HasSubstr("cannot find the host"));
}

TEST(Client, ExplainsAnUpgradeThatIsDroppedAtOnce) {
  const MockServer server([](RawSocket& peer) { peer.accept_websocket(); });
  const Ending ending = visit(server.url()).ending;
  EXPECT_EQ(ending.kind, Ending::Kind::kFailed);
  EXPECT_THAT(ending.cause, HasSubstr("name or slot is taken"));
}

TEST(Client, RivalServerSpeaksAnotherProtocol) {
  const struct {
    std::string message;
    std::string_view guess;
  } cases[] = {
      {ws_frame("\x06\x00\x00\x01"s + std::string(30000, 'x')), "the sprite protocol"},
      {ws_frame("{\"type\":\"hello\"}", test::kText), "a JSON protocol"},
      {ws_frame("reward al 3\n", test::kText), "the reward protocol"},
      {ws_frame("welcome", test::kText), "a text protocol"},
      {ws_frame(std::string(2048, '\x77')), "another binary protocol (a message of 2048 bytes)"},
  };
  for (const auto& c : cases) {
    const MockServer server([&](RawSocket& peer) {
      peer.accept_websocket();
      peer.write(c.message);
      peer.read_to_end();
    });
    const Ending ending = visit(server.url(), {.first_message_limit = 20ms}).ending;
    EXPECT_EQ(ending.kind, Ending::Kind::kFailed);
    EXPECT_THAT(ending.cause, HasSubstr(fmt::format("seems to speak {};", c.guess)));
  }
}

TEST(Client, RivalServerStreamsFramesAndNeverAnswersAPing) {
  constexpr int kFrames = 5;
  // Each frame waits for a ping, so together they outlast the silence limit.
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    for (int i = 0; i < kFrames; ++i) {
      while (peer.read_message().value_or(test::WsMessage{test::kPing}).opcode != test::kPing) continue;
      peer.write(ws_picture(i));
    }
    peer.read_to_end();
  });
  const Visit seen = visit(server.url(), {.silence_limit = 900ms});
  EXPECT_EQ(seen.frames.size(), kFrames);
  EXPECT_EQ(seen.ending.cause, "it sent nothing for 0.9 s");
}

TEST(Client, FlushesAndLeavesEvenIfTheCloseGoesUnanswered) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_picture(1));
    EXPECT_EQ(next_bytes(peer), "\1bye");
    EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).opcode, test::kClose);
    EXPECT_EQ(peer.read_to_end(), "");
  });
  EventLoop loop;
  Dialer dialer(loop, {});
  std::unique_ptr<Client> client;
  const auto leave = [&](Message /*frame*/, bool /*newer*/) {
    client->send("\1bye");
    client.reset();
  };
  client = std::make_unique<Client>(dialer, parse_url(server.url()).value(), test::pictures_only(),
                                    ClientEvents{leave, [](const Ending& end) { FAIL() << end.cause; }});
  loop.run();
}

TEST(Wss, ChecksTheCertificateAndNamesTheHost) {
  const struct {
    std::string certified, host;
    bool trusted;
    std::string server_name, cause;
  } cases[] = {
      {"DNS:localhost", "localhost", true, "localhost", "it closed the connection"},
      {"IP:127.0.0.1", "127.0.0.1", true, "", "it closed the connection"},
      {"DNS:localhost", "localhost", false, "(failed)", "not trusted (self-signed certificate)"},
      {"DNS:other.test", "localhost", true, "(failed)", "not trusted (hostname mismatch)"},
      {"DNS:localhost", "127.0.0.1", true, "(failed)", "not trusted (IP address mismatch)"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.certified + " as " + c.host);
    const test::Certificate certificate(c.certified);
    const MockServer server([&](RawSocket& peer) {
      const std::optional<std::string> name = peer.accept_tls(certificate);
      EXPECT_EQ(name.value_or("(failed)"), c.server_name);
      if (name) play_two_frames(peer);
    });
    const Visit seen = visit(fmt::format("wss://{}:{}/player", c.host, server.port()),
                             {.trusted_certificates = c.trusted ? certificate.pem_file() : ""});
    EXPECT_THAT(seen.ending.cause, HasSubstr(c.cause));
    EXPECT_EQ(seen.answered.size(), c.server_name == "(failed)" ? 0 : 2);
  }
}

TEST(Wss, SuggestsTheOtherSchemeWhenItIsWrong) {
  const test::Certificate certificate("IP:127.0.0.1");
  const MockServer secure([&](RawSocket& peer) { peer.accept_tls(certificate); });
  EXPECT_THAT(visit(secure.url()).ending.cause, HasSubstr("use wss://"));

  for (const std::string_view answer : {"HTTP/1.1 400\r\n\r\n", ""}) {
    const MockServer plain([&](RawSocket& peer) {
      peer.write(answer);
      peer.read_to_end();
    });
    const std::string url = fmt::format("wss://127.0.0.1:{}/player", plain.port());
    EXPECT_THAT(visit(url, {.handshake_limit = 1s}).ending.cause, HasSubstr("use ws://"));
  }
}

}  // namespace
}  // namespace crewpilot::net
