#include "arena/server.h"

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "arena/persephone/lobby.h"
#include "engine/among_them/definition.h"
#include "engine/crewrift/definition.h"
#include "engine/persephone/definition.h"
#include "game/sprite_v1/scene.h"
#include "net/event_loop.h"
#include "tests/support/mock_server.h"

namespace crewpilot::among_them {
namespace {
using namespace std::chrono_literals;
using arena::ServerSettings;
using test::RawSocket;
using testing::HasSubstr;
using testing::StartsWith;

// The arena on a thread of its own, on a free port.
class Arena {
 public:
  Arena(const std::string& config, ServerSettings settings, const GameDefinition& game = definition()) {
    settings.port = 0;
    served_ = std::async(std::launch::async, [this, config, settings, &game] {
      const auto ignore = [](const std::string& /*line*/) {};
      return arena::serve(game.load_scenario(config, "", ignore).value(), settings,
                          {[&](const net::Url& url) { listening_.set_value(url.port); },
                           [&](const std::string& line) { warnings.push_back(line); }, ignore,
                           [&](const std::string& line) -> Result<void> {
                             results.push_back(line);
                             return {};
                           }});
    });
    port = listening_.get_future().get();
  }
  ~Arena() { std::raise(SIGTERM); }

  Result<void> wait() { return served_.get(); }
  [[nodiscard]] RawSocket join(const std::string& query) const {
    RawSocket socket = RawSocket::dial(port);
    EXPECT_THAT(socket.request_websocket("/player?" + query), StartsWith("HTTP/1.1 101"));
    return socket;
  }

  int port = 0;
  std::vector<std::string> warnings, results;  // Read them after wait().

 private:
  // It keeps the signal harmless when the server has already gone.
  net::EventLoop idle_loop_;
  net::StopSignals shield_{idle_loop_, [] {}};
  std::promise<int> listening_;
  std::future<Result<void>> served_;
};

void send(RawSocket& socket, const std::string& packet, int opcode = test::kBinary) {
  socket.write(test::ws_frame(packet, opcode, true, true));
}
void press(RawSocket& socket, int mask = 0) { send(socket, {'\0', static_cast<char>(mask)}); }
// Empty once the server has closed.
std::string next_frame(RawSocket& socket) {
  const auto message = socket.read_message();
  return message && message->opcode == test::kBinary ? message->bytes : "";
}

// Whether the server answers a ping before it sends anything else.
bool is_quiet(RawSocket& socket) {
  send(socket, "", test::kPing);
  const auto message = socket.read_message();
  return message && message->opcode == test::kPong;
}

ServerSettings lockstep() { return {.fps = 0, .lockstep = true, .patience = 1h}; }

TEST(Server, AnswersEachRoute) {
  const Arena arena(R"({"tokens": ["t0"]})", {});
  const struct {
    std::string target;
    bool websocket;
    std::string status, body;
  } cases[] = {
      {"/healthz", false, "200", "healthy"},
      {"/", false, "200", "Among Them server"},
      {"/player", false, "200", "Among Them server"},
      {"/players", true, "200", "Among Them server"},
      {"/player?slot=0&token=no", true, "403", "Wrong token for slot 0.\n"},
      {"/player?slot=16", true, "403", "The slot must be from 0 to 15.\n"},
      {"two words", false, "400", "This is not a valid HTTP request.\n"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.target);
    RawSocket socket = RawSocket::dial(arena.port);
    if (!c.websocket) socket.write("GET " + c.target + " HTTP/1.1\r\nHost: x\r\n\r\n");
    EXPECT_THAT(c.websocket ? socket.request_websocket(c.target) : socket.read_head(),
                StartsWith("HTTP/1.1 " + c.status));
    EXPECT_EQ(socket.read_to_end(), c.body);
  }
}

// Answers each frame with "ready" alone until the server closes, and returns the last screen's title.
std::string ready_until_closed(RawSocket& socket) {
  sprite_v1::Scene scene;
  for (std::string frame; !(frame = next_frame(socket)).empty(); send(socket, "\x85"))
    EXPECT_TRUE(scene.apply({reinterpret_cast<const std::uint8_t*>(frame.data()), frame.size()}));
  return scene.sprite(9000) != nullptr ? scene.sprite(9000)->label : "";
}

TEST(CrewriftServer, GivesASeatBackAfterItsSocketIsCut) {
  Arena arena(R"({"minPlayers": 1, "tokens": ["t"], "startWaitTicks": 0, "roleRevealTicks": 0, "maxTicks": 99,
                  "gameOverTicks": 3})",
              lockstep(), crewrift::definition());
  const auto is_play = [](const std::string& frame) {
    return frame.find("task counter 8") != std::string::npos;
  };
  {
    RawSocket first = arena.join("slot=0&token=t");
    EXPECT_TRUE(is_play(next_frame(first)));
  }
  // One that arrives before the server has seen the cut is a spectator, and must try again.
  for (int tries = 0; tries < 100; ++tries) {
    RawSocket again = arena.join("slot=0&token=t");
    const std::string frame = next_frame(again);
    EXPECT_THAT(frame, HasSubstr("walkability map"));
    if (!is_play(frame)) continue;
    send(again, "\x85");
    EXPECT_EQ(ready_until_closed(again), "CREW WINS");
    break;
  }
  ASSERT_TRUE(arena.wait());
  const auto line = nlohmann::json::parse(arena.results.at(0));
  EXPECT_EQ(line["game"], "crewrift");
  EXPECT_EQ(line["ticks"], 99);
  EXPECT_EQ(line["results"]["disconnect_timeout"], nlohmann::json::parse("[0]"));
}

// At one tick a second, the game would outlast the test's time limit.
TEST(CrewriftServer, HurriesOnWhenEveryoneIsReady) {
  Arena arena(R"({"minPlayers": 1, "maxTicks": 2000})", {.fps = 1}, crewrift::definition());
  RawSocket player = arena.join("");
  EXPECT_EQ(ready_until_closed(player), "CREW WINS");
  EXPECT_TRUE(arena.wait());
}

TEST(CrewriftServer, InLockStepTakesButtonsAndTheReadyAfterThemAsOneAnswer) {
  const Arena arena(R"({"minPlayers": 1})", lockstep(), crewrift::definition());
  RawSocket player = arena.join("");
  EXPECT_NE(next_frame(player), "");
  send(player, {'\x84', '\0'});
  EXPECT_NE(next_frame(player), "");
  send(player, "\x85");
  EXPECT_TRUE(is_quiet(player));
  send(player, "\x85");
  EXPECT_NE(next_frame(player), "");
}

TEST(Server, UpgradesAndThenDropsATakenNameOrSlot) {
  const Arena arena("{}", {});
  RawSocket first = arena.join("name=al");
  EXPECT_EQ(next_frame(first).size(), kFrameBytes);
  EXPECT_EQ(arena.join("name=al").read_to_end(), "");
  EXPECT_EQ(arena.join("slot=0").read_to_end(), "");
  EXPECT_EQ(next_frame(first).size(), kFrameBytes);
}

TEST(Server, FreesTheSeatOfAPlayerThatSaysGoodbyeButKeepsItsSocket) {
  const Arena arena("{}", {});
  RawSocket gone = arena.join("name=al");
  next_frame(gone);
  send(gone, "", test::kClose);
  gone.read_to_end();
  std::string frame;
  for (int tries = 0; tries < 100 && frame.empty(); ++tries, std::this_thread::sleep_for(50ms)) {
    RawSocket next = arena.join("name=al");
    frame = next_frame(next);
  }
  EXPECT_EQ(frame.size(), kFrameBytes);
}

TEST(Server, InLockstepWaitsForButtonsFromEveryone) {
  const Arena arena("{}", lockstep());
  RawSocket al = arena.join("name=al");
  next_frame(al);
  RawSocket bo = arena.join("name=bo");
  press(al);
  EXPECT_EQ(next_frame(al), next_frame(bo));

  press(al);
  press(al);
  send(bo, "\1chat is no answer");
  send(bo, {'\0', '\0'}, test::kText);
  send(bo, "\7stray");
  // A tick that those had set off would reach them before these pongs.
  for (RawSocket* socket : {&bo, &al, &bo, &al}) EXPECT_TRUE(is_quiet(*socket));
  press(bo);
  EXPECT_EQ(next_frame(al).size(), kFrameBytes);

  // Nor does it wait for one who has left.
  press(al);
  std::ignore = RawSocket(std::move(bo));
  EXPECT_EQ(next_frame(al).size(), kFrameBytes);
}

TEST(Server, InLockstepAnAnswerActsInTheNextFrame) {
  const Arena arena(R"({"minPlayers": 1, "startWaitTicks": 0, "roleRevealTicks": 900})", lockstep());
  RawSocket al = arena.join("");
  const std::string reveal = next_frame(al);
  press(al, 255);
  const std::string lobby = next_frame(al);
  EXPECT_TRUE(lobby != reveal);
  press(al);
  EXPECT_TRUE(next_frame(al) == reveal);
}

TEST(Server, InLockstepGoesOnWithoutASilentPlayer) {
  ServerSettings settings = lockstep();
  settings.patience = 50ms;
  Arena arena(R"({"minPlayers": 1, "maxGames": 1, "startWaitTicks": 0, "roleRevealTicks": 0, "maxTicks": 5})",
              settings);
  RawSocket mute = arena.join("");
  ASSERT_TRUE(arena.wait());
  EXPECT_THAT(arena.warnings, testing::ElementsAre(HasSubstr("did not answer")));
  EXPECT_THAT(arena.results, testing::ElementsAre(HasSubstr(R"("outcome":"draw","ticks":5)")));
}

TEST(Server, PlaysGamesOnOneConnectionAndStopsAfterTheLastGameOverFrame) {
  Arena arena(R"({"minPlayers": 1, "maxGames": 2, "startWaitTicks": 2, "roleRevealTicks": 0, "maxTicks": 3,
                  "gameOverTicks": 2})",
              lockstep());
  RawSocket al = arena.join("name=%ff");
  std::vector<std::string> frames;
  for (std::string frame = next_frame(al); !frame.empty(); frame = next_frame(al)) {
    frames.push_back(frame);
    press(al);
  }
  ASSERT_TRUE(arena.wait());
  // The countdown 1, play 3, game over 2, the empty lobby 1; and again, up to the first game-over frame.
  ASSERT_EQ(frames.size(), 7 + 5);
  EXPECT_TRUE(frames[4] == frames.back());
  EXPECT_EQ(arena.results.size(), 2);
}

TEST(Server, DisconnectsAPeerThatSendsAHugeMessageAndCarriesOn) {
  const Arena arena("{}", {});
  RawSocket al = arena.join("");
  RawSocket hog = arena.join("");
  send(hog, std::string(100'000, '\1'));
  while (!next_frame(hog).empty()) continue;
  RawSocket bo = arena.join("");
  EXPECT_EQ(next_frame(bo).size(), kFrameBytes);
}

// Two players, and a game of 12 + 5 x 24 + 12 ticks up to its first game-over frame.
std::string persephone_config(std::string_view more = "") {
  return fmt::format(R"({{"roles": [{{"role": "Shades", "team": "TeamA", "count": 2}}], "fastTimers": true,
                         "rounds": [{{"durationSecs": 1, "psychopomps": 1}}]{}}})",
                     more);
}
constexpr int kPersephoneTicks = 144;
constexpr std::string_view kTournament = R"(, "mode": "tournament", "tokens": ["t0", "t1"])";

// Answers up to `most` frames, and returns how many came.
int answer(const std::vector<RawSocket*>& sockets, int most = INT_MAX) {
  for (int frames = 0; frames < most; ++frames) {
    for (RawSocket* socket : sockets) {
      if (next_frame(*socket).size() != kFrameBytes) return frames;
      press(*socket);
    }
  }
  return most;
}

// Closes it with a reset.
void reset(RawSocket socket) {
  const linger at_once{1, 0};
  EXPECT_EQ(setsockopt(socket.descriptor(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
}

TEST(PersephoneServer, ATournamentChecksTokensAndSeatsEveryoneTogether) {
  Arena arena(persephone_config(kTournament), lockstep(), persephone::definition());
  for (const char* query :
       {"slot=0&token=t1", "slot=0", "token=t0", "slot=2&token=t0", "slot=-1&token=t0", "slot=0x&token=t0"})
    EXPECT_THAT(RawSocket::dial(arena.port).request_websocket(std::string("/player?") + query),
                StartsWith("HTTP/1.1 403"))
        << query;
  RawSocket bo = arena.join("slot=1&token=t1&name=bo");
  RawSocket al = arena.join("slot=0&token=t0");
  EXPECT_EQ(answer({&al, &bo}), kPersephoneTicks);
  ASSERT_TRUE(arena.wait());
  EXPECT_THAT(
      arena.results,
      testing::ElementsAre(HasSubstr(R"("outcome":"draw","ticks":96,"results":{"names":["player-0","bo"])")));
}

TEST(PersephoneServer, ATournamentSendsNoFrameUntilEverySlotIsTaken) {
  persephone::GameLobby lobby(persephone::load_config(persephone_config(kTournament)).value(),
                              {[](const std::string& /*line*/) {}});
  int frames = 0;
  const Lobby::Connections connections{[&](ClientId, Message) { ++frames; }, [](ClientId) {}};
  ASSERT_TRUE(lobby.admit(1, {"bo", "1", "t1"}));
  for (int tick = 0; tick < kPersephoneTicks; ++tick) ASSERT_TRUE(lobby.tick(connections));
  EXPECT_EQ(frames, 0);
  ASSERT_TRUE(lobby.admit(2, {"al", "0", "t0"}));
  ASSERT_TRUE(lobby.tick(connections));
  EXPECT_EQ(frames, 2);
}

TEST(PersephoneServer, ATournamentSlotMayReconnectAfterAResetInAnyPhaseOrOverItsOldConnection) {
  Arena arena(persephone_config(kTournament), lockstep(), persephone::definition());
  RawSocket al = arena.join("slot=0&token=t0");
  std::optional<RawSocket> bo = arena.join("slot=1&token=t1");
  int frames = 0;
  for (int visit = 0; visit < 14; ++visit) {
    frames += answer({&al, &*bo}, 8);
    // Al's answer is held back, so the game cannot run on meanwhile.
    ASSERT_EQ(next_frame(al).size(), kFrameBytes);
    RawSocket old(std::move(*bo));
    if (visit % 2 == 0) reset(std::move(old));
    bo.emplace(arena.join("slot=1&token=t1"));
    press(al);
    ++frames;
  }
  EXPECT_EQ(frames + answer({&al, &*bo}), kPersephoneTicks);
  EXPECT_TRUE(arena.wait());
}

TEST(PersephoneServer, AFaultyUpgradeLeavesTheSlotsConnectionAlone) {
  Arena arena(persephone_config(kTournament), lockstep(), persephone::definition());
  RawSocket al = arena.join("slot=0&token=t0"), bo = arena.join("slot=1&token=t1");
  const std::string host = "Host: x\r\n", version = "Sec-WebSocket-Version: 13\r\n",
                    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  for (const std::string& fields :
       {version + key, host + key, host + version, host + key + "Sec-WebSocket-Version: 8\r\n",
        host + version + "Sec-WebSocket-Key: " + std::string(25, 'A') + "\r\n"}) {
    RawSocket faulty = RawSocket::dial(arena.port);
    faulty.write("GET /player?slot=1&token=t1 HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
                 fields + "\r\n");
    ASSERT_THAT(faulty.read_head(), StartsWith("HTTP/1.1 400")) << fields;
    ASSERT_THAT(faulty.read_to_end(), HasSubstr("A websocket needs"));
  }
  EXPECT_EQ(answer({&al, &bo}), kPersephoneTicks);
  EXPECT_TRUE(arena.wait());
}

TEST(PersephoneServer, FreePlayKeepsALatecomerWaitingForTheNextLobby) {
  Arena arena(persephone_config(R"(, "maxGames": 2)"), lockstep(), persephone::definition());
  RawSocket al = arena.join("name=al");
  ASSERT_EQ(next_frame(al).size(), kFrameBytes);
  RawSocket bo = arena.join("name=bo");
  RawSocket cy = arena.join("name=cy");
  press(al);
  ASSERT_EQ(answer({&al, &bo}, 50), 50);
  reset(std::move(bo));
  ASSERT_EQ(answer({&al}, kPersephoneTicks - 50), kPersephoneTicks - 50);
  EXPECT_TRUE(is_quiet(cy));
  ASSERT_EQ(answer({&al}, 12), 12);
  EXPECT_EQ(answer({&al, &cy}), kPersephoneTicks);
  ASSERT_TRUE(arena.wait());
  EXPECT_THAT(arena.results,
              testing::ElementsAre(HasSubstr(R"(["al","bo"])"),
                                   testing::AllOf(StartsWith(R"({"seed":2,)"), HasSubstr(R"(["al","cy"])"))));
}

class EitherServer : public testing::TestWithParam<const GameDefinition*> {
 protected:
  // One short game for two.
  static std::string config() {
    return GetParam() == &persephone::definition()
               ? persephone_config(R"(, "maxGames": 1)")
               : R"({"minPlayers": 2, "maxGames": 1, "startWaitTicks": 3, "roleRevealTicks": 20, "maxTicks": 120})";
  }
};
INSTANTIATE_TEST_SUITE_P(Games, EitherServer, testing::Values(&definition(), &persephone::definition()));

TEST_P(EitherServer, FinishesAGameWithAPlayerThatSendsTextStraysFragmentsAndBursts) {
  Arena arena(config(), lockstep(), *GetParam());
  RawSocket al = arena.join("name=al");
  ASSERT_EQ(next_frame(al).size(), kFrameBytes);
  RawSocket odd = arena.join("name=odd");
  press(al);
  Random random(1);
  while (answer({&al}, 1) == 1 && !next_frame(odd).empty()) {
    std::string bytes = test::ws_frame("hello", test::kText, true, true);
    for (const std::size_t size : {0, 1, 3, 300}) {
      for (const char tag : {'\0', '\1', '\7'})
        bytes += test::ws_frame(std::string(size, tag), test::kBinary, true, true);
    }
    for (int k = 0; k < 50; ++k)
      bytes += test::ws_frame(std::string{'\1', static_cast<char>(random.next())}, test::kBinary, true, true);
    // Its one answer comes last, in two fragments.
    bytes += test::ws_frame(std::string(1, '\0'), test::kBinary, false, true);
    bytes +=
        test::ws_frame(std::string(1, static_cast<char>(random.below(16))), test::kContinuation, true, true);
    odd.write(bytes);
  }
  ASSERT_TRUE(arena.wait());
  EXPECT_THAT(arena.results, testing::ElementsAre(HasSubstr(R"(["al","odd"])")));
  EXPECT_THAT(arena.warnings, testing::IsEmpty());
}

TEST_P(EitherServer, FinishesAGameAfterAPlayerResetsFallsSilentOrSendsTooMuch) {
  for (const int frames : {15, 40, 70}) {
    ServerSettings settings = lockstep();
    if (frames == 40) settings.patience = 200ms;
    Arena arena(config(), settings, *GetParam());
    RawSocket al = arena.join("name=al");
    ASSERT_EQ(next_frame(al).size(), kFrameBytes);
    RawSocket bo = arena.join("name=bo");
    press(al);
    ASSERT_EQ(answer({&al, &bo}, frames), frames);
    if (frames == 70) send(bo, std::string(100'000, '\1'));
    std::optional<RawSocket> kept(std::move(bo));
    if (frames == 15) reset(*std::move(kept));
    EXPECT_GT(answer({&al}), 0);
    kept.reset();
    ASSERT_TRUE(arena.wait());
    EXPECT_EQ(arena.results.size(), 1) << frames;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
