#include <gmock/gmock.h>
#include <csignal>
#include <mutex>

#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void expect_one_line(const Finished& run, int exit_code, const std::string& cause) {
  EXPECT_EQ(run.exit_code, exit_code);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(cause)));
  EXPECT_THAT(run.err, Not(HasSubstr("SECRET")));
}

TEST(Play, ExitsWithTwoAndOneLineForAWrongCall) {
  const MockServer unused;
  const std::string url = unused.url();
  const std::string port = std::to_string(unused.port());
  const struct {
    std::vector<std::string> arguments;
    std::string cause;
  } cases[] = {
      {{"play", "127.0.0.1:" + port}, "ws:// or wss://"},
      {{"play", "http://127.0.0.1:" + port + "/player?token=SECRET"}, "ws:// or wss://"},
      {{"play", "", "--port", port}, "ws:// or wss://"},
      {{"play", "ws://127.0.0.1:65536/player"}, "1 to 65535"},
      {{"play", url, "--url", url}, "drop --url"},
      {{"play", url, url, "--bots", "1"}, "2 URLs but --bots is 1"},
      {{"play", url, "--bots", "3", "--token", "SECRET,SECRET2"}, "2 tokens for 3 bots"},
      {{"play", url, "--token-file", "absent.txt"}, "absent.txt"},
      {{"play", url, "--token-file", ""}, "--token-file"},
      {{"play", url, "--bots", "0"}, "--bots"},
      {{"play", url, "--policy", "nonesuch"}, "nonesuch"},
      {{"play", url, "--map", "absent.json"}, "absent.json"},
      {{"--address:127.0.0.1:1", "--port:" + port}, "is not a host"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.cause);
    expect_one_line(run_crewpilot(c.arguments), 2, c.cause);
  }
}

TEST(Play, ExitsWithOneAndOneLineWhenTurnedAway) {
  const struct {
    std::string answer, cause;
  } cases[] = {
      {"HTTP/1.1 403\r\nContent-Length: 9\r\n\r\nNo entry\n", "HTTP 403: No entry"},
      {"HTTP/1.1 409\r\nContent-Length: 6\r\n\r\nKicked", "HTTP 409: Kicked"},
      {"HTTP/1.1 403\r\nContent-Length: 10\r\n\r\nNot HUSH!!", "HTTP 403: Not ***!"},
      {"HTTP/1.1 200\r\nContent-Length: 0\r\n\r\n", "instead of opening a websocket"},
      {"220 mail ready\r\n", "does not speak HTTP"},
      {"", "hung up without answering"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.cause);
    const MockServer server([&](RawSocket& peer) {
      peer.read_head();
      peer.write(c.answer);
    });
    expect_one_line(run_crewpilot({"play", server.url("/player?token=SECRET&key=HUSH%21")}), 1, c.cause);
  }
}

TEST(Play, SaysOnceThatEveryBotWasDropped) {
  const MockServer server([](RawSocket& peer) { peer.accept_websocket(); });
  expect_one_line(run_crewpilot({"play", server.url(), "--bots", "5"}), 1, "5 of 5 bots failed");
}

TEST(Play, RaisesTheLimitOnOpenFilesOrSaysThatItCannot) {
  const MockServer server([](RawSocket& peer) { peer.accept_websocket(); });
  const auto play_under = [&](const std::string& limit) {
    return Process({"/bin/sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh", program(), "play",
                    server.url(), "--bots", "50", "--wait", "0"})
        .wait();
  };
  expect_one_line(play_under("-n 32"), 1, "the limit is 32");
  expect_one_line(play_under("-S -n 32"), 1, "dropped this player at once");
}

TEST(Play, SharesBotsAndTokensAmongServers) {
  const TempDir folder;
  std::mutex mutex;
  std::vector<std::string> targets;
  const auto note = [&](RawSocket& peer) {
    const std::string target = peer.accept_websocket();
    const std::lock_guard lock(mutex);
    targets.push_back(target);
  };
  MockServer first(note), second(note);
  run_crewpilot({"play", first.url("/a"), second.url("/b"), "--bots", "3", "--slot", "0", "--token-file",
                 folder.write("tokens", "x\ny\nz\n")});
  first.finish();
  second.finish();
  EXPECT_THAT(targets,
              testing::UnorderedElementsAre("/a?slot=0&token=x", "/a?slot=1&token=y", "/b?slot=0&token=z"));
}

TEST(Play, GivesUpOnAnAbsentServer) {
  const MockServer absent;
  expect_one_line(run_crewpilot({"play", absent.url(), "--wait", "0"}), 1,
                  absent.url() + ": no server there");
}

TEST(Play, RivalServerSpeaksAnotherProtocol) {
  const MockServer server([](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(ws_frame("\x04\x06"));
  });
  expect_one_line(run_crewpilot({"play", server.url("/global")}), 1, "seems to speak the sprite protocol");
}

TEST(Play, FindsTheServerInLaunchersFlagsOrTheEnvironment) {
  const struct {
    std::vector<std::string> arguments, environment;  // '@' stands for the port.
    std::string target;
  } cases[] = {
      {{"--address:127.0.0.1", "--port:@", "--name:al", "--slot:2", "--token:t"},
       {},
       "/player?name=al&slot=2&token=t"},
      {{"--url:ws://127.0.0.1:@"}, {}, "/player"},
      {{}, {"COGAMES_ENGINE_WS_URL=ws://127.0.0.1:@/old"}, "/old"},
      {{"--name:al"},
       {"COWORLD_PLAYER_WS_URL=ws://127.0.0.1:@/player?token=a%2fb",
        "COGAMES_ENGINE_WS_URL=ws://127.0.0.1:@/old"},
       "/player?token=a%2fb"},
  };
  for (const auto& c : cases) {
    std::string target;
    MockServer server([&](RawSocket& peer) { target = peer.accept_websocket(); });
    const auto with_port = [&](std::vector<std::string> words) {
      for (std::string& word : words) {
        if (word.find('@') != std::string::npos)
          word.replace(word.find('@'), 1, std::to_string(server.port()));
      }
      return words;
    };
    run_crewpilot(with_port(c.arguments), with_port(c.environment));
    server.finish();
    EXPECT_EQ(target, c.target);
  }
}

TEST(Play, TrustsTheCertificateThatTheEnvironmentNames) {
  const Certificate certificate("IP:127.0.0.1");
  const MockServer server([&](RawSocket& peer) {
    if (peer.accept_tls(certificate)) peer.accept_websocket();
  });
  const std::vector<std::string> arguments = {"play", "wss" + server.url().substr(2)};
  expect_one_line(run_crewpilot(arguments), 1, "SSL_CERT_FILE");
  expect_one_line(run_crewpilot(arguments, {"SSL_CERT_FILE=" + certificate.pem_file()}), 1,
                  "dropped this player");
}

TEST(Play, ExitsWithZeroOnASignalWhileWaiting) {
  const MockServer absent;
  Process bot = start_crewpilot({"play", absent.url()});
  EXPECT_THAT(bot.wait_for_line("waiting"), HasSubstr(absent.url()));
  bot.signal(SIGINT);
  EXPECT_EQ(bot.wait().exit_code, 0);
}

}  // namespace
}  // namespace crewpilot::test
