// `play` as a host runs it, and against a server that misbehaves.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <atomic>
#include <csignal>
#include <fstream>
#include <latch>

#include "base/files.h"
#include "base/random.h"
#include "record/log_reader.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"
#include "tests/support/mock_server.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Frames = std::span<const std::string>;

// One seat's frames of a short game, from the lobby to the first of the game-over screen.
Frames game() {
  static const std::vector<std::string> kFrames = [] {
    const auto config = among_them::load_config(
        R"({"startWaitTicks": 3, "roleRevealTicks": 3, "killCooldownTicks": 30, "maxTicks": 120})");
    const BotFactory make_bot = among_them_bots(petrel());
    AmongThemMatch match(petrel(), config.value(),
                         [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); });
    std::vector<std::string> frames;
    match.watch([&](const among_them::Game& /*game*/, const Turn& turn) {
      if (turn.slot == 0) frames.emplace_back(turn.frame.begin(), turn.frame.end());
    });
    match.finish_game();
    return frames;
  }();
  return kFrames;
}
Frames lobby() { return game().first(1); }
Frames opening() { return game().first(12); }
Frames rest() { return game().subspan(opening().size()); }

void await_buttons(RawSocket& peer) {
  for (auto message = peer.read_message(); message && message->bytes.starts_with('\1');)
    message = peer.read_message();
}

void show(RawSocket& peer, Frames frames) {
  for (const std::string& frame : frames) {
    peer.write(ws_frame(frame));
    await_buttons(peer);
  }
}

// Closing the socket will now reset the connection.
void reset(RawSocket& peer) {
  const linger at_once{.l_onoff = 1, .l_linger = 0};
  setsockopt(peer.descriptor(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

std::string noise(Random& random) {
  std::string frame(kFrameBytes, '\0');
  for (char& byte : frame) byte = static_cast<char>(random.next());
  return frame;
}

// Plays the opening, then does `fault`, then plays on to the end.
MockServer::Script interrupted_by(MockServer::Script fault) {
  return [fault = std::move(fault)](RawSocket& peer) {
    peer.accept_websocket();
    show(peer, opening());
    fault(peer);
    show(peer, rest());
  };
}

MockServer::Script cut_after(
    Frames frames, MockServer::Script last_act = [](RawSocket& /*peer*/) {}) {
  return [frames, last_act = std::move(last_act)](RawSocket& peer) {
    peer.accept_websocket();
    show(peer, frames);
    last_act(peer);
  };
}

void expect_ending(const Finished& run, int exit_code, const std::string& last_line) {
  EXPECT_EQ(run.exit_code, exit_code) << run.err;
  ASSERT_NE(run.err, "");
  EXPECT_THAT(lines_of(run.err).back(), HasSubstr(last_line));
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("SECRET")));
  EXPECT_LT(lines_of(run.err).size(), 200);
}

std::string seat_at(const MockServer& server) {
  return "COWORLD_PLAYER_WS_URL=" + server.url("/player?slot=0&token=SECRET");
}

TEST(BadServer, CannotStopAGameBy) {
  Random random(1);
  const auto sending = [](const std::string& bytes) {
    return [bytes](RawSocket& peer) { peer.write(bytes); };
  };
  const std::string& frame = opening().back();
  const std::pair<const char*, MockServer::Script> faults[] = {
      {"text", sending(ws_frame("hello", kText) + ws_frame(std::string(kFrameBytes, 'x'), kText))},
      {"wrong lengths", sending(ws_frame("") + ws_frame(frame.substr(1)) + ws_frame(frame + "x"))},
      {"a stray megabyte", sending(ws_frame(std::string(1 << 20, 'x')))},
      {"fragments, with a ping among them",
       [&](RawSocket& peer) {
         peer.write(ws_frame(frame.substr(0, 1), kBinary, false) + ws_frame("", kPing));
         EXPECT_EQ(peer.read_message().value_or(WsMessage{}).opcode, kPong);
         peer.write(ws_frame("", kContinuation, false) + ws_frame(frame.substr(1), kContinuation));
         await_buttons(peer);
       }},
      {"noise",
       [&](RawSocket& peer) {
         for (int i = 0; i < 100; ++i) show(peer, std::vector{noise(random)});
       }},
      {"screens that flicker",
       [&](RawSocket& peer) {
         for (int i = 0; i < 300; ++i) show(peer, std::vector{lobby().front(), frame});
       }},
      {"delay and jitter",
       [&](RawSocket& peer) {
         const std::string bytes = ws_frame(frame);
         for (std::size_t at = 0, size = 1; at < bytes.size(); at += size, size += random.below(200)) {
           peer.write(bytes.substr(at, size));
           std::this_thread::sleep_for(std::chrono::milliseconds(random.below(20)));
         }
         await_buttons(peer);
       }},
  };
  for (const auto& [name, fault] : faults) {
    SCOPED_TRACE(name);
    const MockServer server(interrupted_by(fault));
    const Finished run = run_crewpilot({"play", server.url("/player?token=SECRET")});
    expect_ending(run, 0, "");
    EXPECT_THAT(run.out, HasSubstr(R"("games":1)"));
  }
}

TEST(BadServer, MaySendAWholeGameInOneBurst) {
  std::string burst;
  for (const std::string& frame : game()) burst += ws_frame(frame);
  const MockServer server(cut_after({}, [&](RawSocket& peer) {
    peer.write(burst + ws_frame("", kClose));
    peer.read_to_end();
  }));
  const Finished run = run_crewpilot({"play", server.url()});
  expect_ending(run, 0, "game over");
  EXPECT_THAT(run.out, HasSubstr(fmt::format(R"("frames":{})", game().size())));
}

TEST(BadServer, EndsTheGameWithOneLineBy) {
  const auto mute = [](RawSocket& peer) { peer.read_to_end(); };
  const auto saying = [](const std::string& bytes) {
    return [bytes](RawSocket& peer) {
      peer.write(bytes);
      peer.read_to_end();
    };
  };
  const struct {
    const char* name;
    MockServer::Script script;
    int exit_code;
    const char* line;
  } cases[] = {
      {"a reset for the request", [](RawSocket& peer) { peer.read_head(), reset(peer); }, 1,
       "hung up without answering"},
      {"a reset within the answer",
       [](RawSocket& peer) { peer.read_head(), peer.write("HTTP/1.1 10"), reset(peer); }, 1, "check the"},
      {"a reset before any frame", cut_after({}, reset), 1, "dropped this player at once"},
      {"a reset in the lobby", cut_after(lobby(), reset), 1, "before this player had a game"},
      {"a reset in play", cut_after(opening(), reset), 1, "in the middle of a game, which forfeits it"},
      {"a reset within a frame",
       cut_after(opening(), [](RawSocket& peer) { peer.write(ws_picture(0).substr(0, 99)), reset(peer); }), 1,
       "in the middle of a game"},
      {"a reset after the game", cut_after(game(), reset), 0, "game over"},
      {"a bare end after the game", cut_after(game()), 0, "game over"},
      {"a close that repeats the token", cut_after(opening(), saying(ws_frame("\x03\xe8no SECRET", kClose))),
       1, "(\"no ***\")"},
      {"an unknown opcode", cut_after(opening(), saying(ws_frame("", 3))), 1, "broke the websocket protocol"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    const MockServer server(c.script);
    expect_ending(run_crewpilot({"play", server.url("/player?token=SECRET")}), c.exit_code, c.line);
  }
  const MockServer deaf(cut_after(opening(), mute));
  expect_ending(run_crewpilot({"play", deaf.url(), "--silence", "1"}), 1, "it sent nothing for 1 s");
}

TEST(BadServer, MaySendOnlyNoise) {
  Random random(2);
  const MockServer server(cut_after({}, [&](RawSocket& peer) {
    for (int i = 0; i < 100; ++i) show(peer, std::vector{noise(random)});
  }));
  expect_ending(run_crewpilot({"play", server.url()}), 2, "the frames do not match");
}

// A bot whose memory can be read, in KiB.
class WatchedBot {
 public:
  explicit WatchedBot(const std::string& url)
      : process({"/bin/sh", "-c", R"(echo $$ >"$0" && exec "$@")", folder.path() / "pid", program(), "play",
                 url}) {}

  [[nodiscard]] long memory(const std::string& field) const {
    std::string word;
    std::ifstream(folder.path() / "pid") >> word;
    std::ifstream status("/proc/" + word + "/status");
    while (status >> word && word != field) continue;
    long size = 0;
    EXPECT_TRUE(status >> size);
    return size;
  }

  TempDir folder;
  Process process;
};

TEST(BadServer, CostsNoMemoryWithAMessageOf64MB) {
  MockServer server;
  WatchedBot bot(server.url());
  server.start(interrupted_by([&](RawSocket& peer) {
    const long before = bot.memory("VmHWM:");
    peer.write(ws_frame(std::string(64 << 20, 'x')));
    show(peer, opening().last(1));
    EXPECT_LT(bot.memory("VmHWM:"), before + 2048);
  }));
  expect_ending(bot.process.wait(), 0, "game over");
  server.finish();
}

TEST(Soak, AHundredGamesOnOneConnectionTakeNoMoreMemoryThanTen) {
  MockServer server;
  WatchedBot bot(server.url());
  server.start(cut_after({}, [&](RawSocket& peer) {
    for (int played = 0; played < 10; ++played) show(peer, game());
    const long after_ten = bot.memory("RssAnon:");
    for (int played = 10; played < 100; ++played) show(peer, game());
    EXPECT_LT(bot.memory("RssAnon:"), after_ten + 256);
  }));
  const Finished run = bot.process.wait();
  server.finish();
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, HasSubstr(R"("games":100)"));
}

TEST(Rejoin, HappensOnlyIfAskedAndIsAnnounced) {
  for (const bool asked : {false, true}) {
    std::atomic<int> visits = 0;
    MockServer server([&](RawSocket& peer) {
      const int visit = ++visits;  // The second is dropped, as when the name is still taken.
      cut_after(visit == 1 ? opening() : visit == 2 ? Frames{} : game())(peer);
    });
    std::vector<std::string> words = {"play", server.url(), "--games", "1"};
    if (asked) words.emplace_back("--rejoin");
    const Finished run = run_crewpilot(words);
    server.finish();
    EXPECT_EQ(visits, asked ? 3 : 1);
    expect_ending(run, asked ? 0 : 1, asked ? "game over" : "forfeits it");
    EXPECT_THAT(lines_of(run.err),
                Contains(HasSubstr("forfeits it; rejoining for the next game")).Times(asked ? 1 : 0));
  }
}

TEST(Hosted, TakesTheServersLeavingForTheEndOfTheGame) {
  const MockServer server(cut_after(opening()));
  expect_ending(run_crewpilot({}, {seat_at(server)}), 0, "taking the game as finished");
}

TEST(Hosted, ExitsWithZeroWhenTheEpisodeEndsBeforeItsGame) {
  const auto hang_up = [](RawSocket& /*peer*/) {};
  const auto say_goodbye = [](RawSocket& peer) { peer.write(ws_frame("", kClose)), peer.read_to_end(); };
  for (const Frames frames : {Frames{}, lobby()}) {
    for (const MockServer::Script& ending : std::vector<MockServer::Script>{hang_up, say_goodbye, reset}) {
      const MockServer server(cut_after(frames, ending));
      expect_ending(run_crewpilot({}, {seat_at(server)}), 0, "taking the episode as over");
    }
  }
}

TEST(Hosted, ExitsWithZeroFromTheLobbyOfEitherGame) {
  for (const char* name : {"among-them", "persephone"}) {
    Process server = start_crewpilot({"serve", "--port", "0", "--game", name});
    const std::string line = server.wait_for_line("listening on ");
    Process bot = start_crewpilot({}, {"COWORLD_PLAYER_WS_URL=" + line.substr(line.rfind(' ') + 1)});
    bot.wait_for_line("waiting in the lobby");
    server.signal(SIGTERM);
    expect_ending(bot.wait(), 0, "before this player had a game; taking the episode as over");
  }
}

TEST(Hosted, StillFailsWhenItIsRefused) {
  const MockServer server([](RawSocket& peer) { peer.read_head(), peer.write("HTTP/1.1 403\r\n\r\n"); });
  expect_ending(run_crewpilot({}, {seat_at(server)}), 1, "it refused this player");
}

TEST(Hosted, TheImageRunsAsRootToWriteInTheHostsWorkspace) {
  EXPECT_THAT(read_file(source_dir() / "Dockerfile", 1 << 20).value(), Not(HasSubstr("\nUSER")));
}

TEST(Hosted, TakesTheImagesPolicyUnlessOneIsGiven) {
  const MockServer server(cut_after(game()));
  const std::vector<std::string> image = {seat_at(server), "CREWPILOT_POLICY=absent"};
  expect_ending(run_crewpilot({}, image), 2, R"(no policy named "absent")");
  expect_ending(run_crewpilot({"--policy", "idle"}, image), 0, "game over");
}

TEST(Hosted, WaitsForTheServersName) {
  const Finished run = run_crewpilot({"--wait:1"}, {"COWORLD_PLAYER_WS_URL=ws://no..host/player"});
  EXPECT_THAT(run.err, testing::StartsWith("waiting up to 1 s"));
  expect_ending(run, 1, "cannot find the host");
}

TEST(Hosted, WaitsBehindAPortThatIsForwardedToNothing) {
  std::atomic<int> visits = 0;
  const MockServer server([&](RawSocket& peer) {
    if (++visits > 2) cut_after(game())(peer);
  });
  expect_ending(run_crewpilot({}, {seat_at(server)}), 0, "game over");
}

TEST(Hosted, ExitsWithZeroThoughItsOutputIsLost) {
  const MockServer server(cut_after(game()));
  expect_ending(Process({"/bin/sh", "-c", R"(exec "$0" >/dev/full)", program()}, {seat_at(server)}).wait(), 0,
                "warning: standard output");
}

TEST(Hosted, IsNotKeptPastASignalByAFullPipeForItsErrors) {
  const TempDir folder;
  const fs::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  const int unread = open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  while (write(unread, "x", 1) == 1) continue;
  std::latch connected(1);
  const MockServer server(cut_after({}, [&](RawSocket& peer) {
    peer.write(ws_frame(lobby().front()));
    connected.count_down();
    peer.read_to_end();
  }));
  Process bot({"/bin/sh", "-c", R"(exec "$0" 2>"$1")", program(), pipe}, {seat_at(server)});
  connected.wait();
  bot.signal(SIGTERM);
  EXPECT_EQ(bot.wait().exit_code, 0);
  close(unread);
}

// The one log in a zip, which is stored as it is.
void expect_log_in(const std::string& zip, std::size_t frames) {
  ASSERT_THAT(zip, testing::StartsWith("PK\3\4"));
  EXPECT_THAT(zip, Not(HasSubstr("SECRET")));
  const std::size_t start = zip.find("SQLite format 3");
  ASSERT_NE(start, std::string::npos);
  EXPECT_EQ(zip.rfind("SQLite format 3"), start);
  const TempDir folder;
  const auto log =
      record::open_log(folder.write("log.sqlite", zip.substr(start, zip.rfind("PK\1\2") - start)));
  ASSERT_TRUE(log);
  EXPECT_EQ((*log)->frames(), frames);
  EXPECT_EQ((*log)->damage(), "");
}

TEST(Hosted, LeavesThisRunsLogAsAZipFile) {
  const TempDir folder, scratch;
  folder.write("logs/old.sqlite", "SQLite format 3");
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{}, {"--record", folder.path() / "logs"}}) {
    const MockServer server(cut_after(game()));
    const std::string target =
        "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL=file://" + folder.path().string() + "/a%20b/c+d.zip";
    expect_ending(run_crewpilot(words, {seat_at(server), target, "TMPDIR=" + scratch.path().string()}), 0,
                  "left 1 log");
    expect_log_in(read_file(folder.path() / "a b/c+d.zip", 1 << 24).value(), game().size());
    EXPECT_TRUE(fs::is_empty(scratch.path()));
  }
}

TEST(Hosted, LeavesItsArtifactThoughTmpdirIsMissing) {
  const TempDir folder;
  const fs::path zip = folder.path() / "a.zip";
  const MockServer server(cut_after(game()));
  expect_ending(
      run_crewpilot({}, {seat_at(server), "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL=file://" + zip.string(),
                         "TMPDIR=" + (folder.path() / "absent").string()}),
      0, "left 1 log");
  expect_log_in(read_file(zip, 1 << 24).value(), game().size());
}

TEST(Hosted, LeavesOnlyItsOwnLogsFromAFolderThatItShares) {
  const TempDir folder;
  const auto start_seat = [&](const MockServer& server, const char* zip) {
    return start_crewpilot(
        {"--record", folder.path() / "logs"},
        {seat_at(server), "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL=file://" + (folder.path() / zip).string()});
  };
  std::latch playing(1), other_left(1);
  const MockServer longer(
      interrupted_by([&](RawSocket& /*peer*/) { playing.count_down(), other_left.wait(); }));
  const MockServer shorter(cut_after(opening()));
  Process first = start_seat(longer, "first.zip");
  playing.wait();
  expect_ending(start_seat(shorter, "second.zip").wait(), 0, "left 1 log");
  other_left.count_down();
  expect_ending(first.wait(), 0, "left 1 log");
  expect_log_in(read_file(folder.path() / "first.zip", 1 << 24).value(), game().size());
  expect_log_in(read_file(folder.path() / "second.zip", 1 << 24).value(), opening().size());
}

// Answers each PUT with the next of `statuses`, and keeps the last.
struct Bucket {
  explicit Bucket(const std::vector<int>& statuses, const Certificate* certificate = nullptr)
      : server([=, this](RawSocket& peer) {
          if (certificate != nullptr && !peer.accept_tls(*certificate)) return;
          const std::lock_guard lock(mutex);
          head = peer.read_head();
          body = peer.read(std::stoul(head.substr(head.find("Content-Length:") + 15)));
          const int status = statuses.at(puts++);
          peer.write(fmt::format("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 {} Said\r\nContent-Length: 0\r\n\r\n",
                                 status));
        }),
        variable(fmt::format("COWORLD_PLAYER_ARTIFACT_UPLOAD_URL=http{}://127.0.0.1:{}/b/a.zip?sig=SECRET%2f",
                             certificate == nullptr ? "" : "s", server.port())) {}

  std::mutex mutex;
  std::string head, body;
  int puts = 0;
  MockServer server;
  std::string variable;
};

TEST(Hosted, PutsTheZipAndOnlyWarnsIfItCannot) {
  const Certificate certificate("IP:127.0.0.1"), anothers("IP:127.0.0.2");
  const struct {
    std::vector<int> statuses;
    const Certificate *shown, *trusted;
    const char* line;
  } cases[] = {
      {{429, 503, 200}, nullptr, &anothers, "left 1 log"},
      {{201}, &certificate, &certificate, "left 1 log"},
      {{}, &certificate, &anothers, "its certificate is not trusted"},
      {{}, &anothers, &anothers, "its certificate is not trusted"},
      {{403}, nullptr, &anothers, "it answered HTTP 403"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.line);
    Bucket bucket(c.statuses, c.shown);
    const MockServer server(cut_after(game()));
    expect_ending(
        run_crewpilot({}, {seat_at(server), bucket.variable, "SSL_CERT_FILE=" + c.trusted->pem_file()}), 0,
        c.line);
    bucket.server.finish();
    ASSERT_EQ(bucket.puts, c.statuses.size());
    if (c.statuses.empty()) continue;
    EXPECT_THAT(bucket.head, testing::StartsWith("PUT /b/a.zip?sig=SECRET%2f HTTP/1.1\r\n"));
    EXPECT_THAT(bucket.head, HasSubstr("Content-Type: application/zip\r\n"));
    expect_log_in(bucket.body, game().size());
  }
}

TEST(Hosted, FinishesItsLogOnASignalThoughTheCloseGoesUnanswered) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::latch playing(1), over(1);
    Bucket bucket({200});
    const MockServer server(
        cut_after(opening(), [&](RawSocket& /*peer*/) { playing.count_down(), over.wait(); }));
    Process bot = start_crewpilot({}, {seat_at(server), bucket.variable});
    playing.wait();
    bot.signal(signal);
    expect_ending(bot.wait(), 0, "left 1 log");
    over.count_down();
    bucket.server.finish();
    expect_log_in(bucket.body, opening().size());
  }
}

TEST(Hosted, TriesItsUploadAgainAfterASignal) {
  std::latch uploading(1);
  std::atomic<int> visits = 0;
  std::string zip;
  MockServer bucket([&](RawSocket& peer) {
    if (++visits == 1) return uploading.count_down(), void(peer.read_to_end());
    const std::string head = peer.read_head();
    zip = peer.read(std::stoul(head.substr(head.find("Content-Length:") + 15)));
    peer.write("HTTP/1.1 200 OK\r\n\r\n");
  });
  const MockServer server(cut_after(game()));
  const TempDir scratch;
  Process bot = start_crewpilot(
      {}, {seat_at(server), "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL=http" + bucket.url().substr(2),
           "TMPDIR=" + scratch.path().string()});
  uploading.wait();
  bot.signal(SIGTERM);
  expect_ending(bot.wait(), 0, "left 1 log");
  bucket.finish();
  expect_log_in(zip, game().size());
  EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST(Launchers, MayGiveEmptyValuesAndTheGamesOwnMapName) {
  const MockServer server([](RawSocket& peer) {
    EXPECT_EQ(peer.accept_websocket(), "/player?name=al");
    show(peer, game());
  });
  const Finished run = run_crewpilot({"--address", "127.0.0.1", "--token:", "--name=al", "--map:map.json",
                                      fmt::format("--port:{}", server.port())});
  EXPECT_THAT(run.err, testing::StartsWith("warning: map.json is neither here nor in data/"));
  expect_ending(run, 0, "game over");
}

TEST(Launchers, NeverSeeATokenInAComplaint) {
  expect_ending(run_crewpilot({"--tokn:SECRET"}), 2, "--tokn=***");
  expect_ending(run_crewpilot({"paly", "ws://127.0.0.1/player?token=SECRET"}), 2, "paly");
  const MockServer absent;
  const std::string port = fmt::format("--port:{}", absent.port());
  for (const char* slip : {"--slot", "--name", "--map"})
    expect_ending(run_crewpilot({"--address:127.0.0.1", port, slip, "--token:SECRET"}), 2, "");
  expect_ending(run_crewpilot({absent.url(), "-token:SECRET"}), 2, "-token:***");
  expect_ending(run_crewpilot({absent.url(), "--bots", "2", "--token", "first", "SECRET"}), 2,
                "repeat --token");
  expect_ending(run_crewpilot({absent.url("/player?name=al?token=SECRET")}), 2, "name has a token in it");
  for (const char* target :
       {"/player;token=SECRET", "/player?slot=0;token=SECRET", "/player%3Ftoken=SECRET"}) {
    const MockServer server(cut_after(lobby()));
    expect_ending(run_crewpilot({server.url(target)}), 1, "before this player had a game");
  }
}

}  // namespace
}  // namespace crewpilot::test
