// A whole bot behind a websocket, fed what the real server sent.
#include <gmock/gmock.h>
#include <atomic>

#include "bot/client/fleet.h"
#include "game/crewrift/stream_ids.h"
#include "game/sprite_v1/protocol.h"
#include "game/sprite_v1/scene.h"
#include "tests/support/bots.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/mock_server.h"

namespace crewpilot::crewrift {
namespace {
using test::MockServer;
using test::RawSocket;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CrewriftSession : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_GAME_DATA();
    const test::CrewriftRecording recording("vote-basic");
    for (auto& [tick, message] : recording.stream(2)) {
      const std::string phase = recording.tick(tick)["phase"];
      first_of.emplace(phase, messages.size());
      messages.emplace_back(message.begin(), message.end());
    }
  }

  // The first message of a connection that begins at that one.
  [[nodiscard]] std::string opening(std::size_t index) const {
    sprite_v1::Scene scene;
    for (const std::string& message : std::span(messages).first(index + 1))
      EXPECT_TRUE(scene.apply({reinterpret_cast<const std::uint8_t*>(message.data()), message.size()}));
    const StoredMessage whole = scene.as_message();
    return {whole.begin(), whole.end()};
  }

  // Sends a message, and returns the first packet of the answer.
  static std::string exchange(RawSocket& peer, const std::string& message, bool expects_ready = true) {
    peer.write(test::ws_frame(message));
    std::string answer = peer.read_message().value_or(test::WsMessage{}).bytes;
    EXPECT_THAT(answer, testing::AnyOf(testing::StartsWith("\x84"), testing::StartsWith("\x81")));
    if (expects_ready) {
      EXPECT_EQ(peer.read_message().value_or(test::WsMessage{}).bytes, "\x85");
    }
    return answer;
  }
  // Opens a connection at one message, and plays on for a few.
  void serve_from(RawSocket& peer, std::size_t index, std::size_t count) const {
    peer.accept_websocket();
    exchange(peer, opening(index));
    for (const std::string& message : std::span(messages).subspan(index + 1, count)) exchange(peer, message);
  }

  // Returns the error's line, or "ok".
  std::string play(const MockServer& server) {
    const BotFactory bots = test::crewrift_bots();
    const auto make_bot = [&](std::uint64_t seed) {
      ++bots_made;
      return bots(seed);
    };
    const client::Reporter reporter{[](const std::string&) {},
                                    [&](const std::string& line) { warnings.push_back(line); }};
    reports = run_fleet({&game}, client::plan_entrants({.urls = {server.url()}}).value(), make_bot, settings,
                        reporter);
    const Result<void> result = verdict(reports);
    return result ? "ok" : result.error().message;
  }

  std::vector<std::string> messages;
  std::map<std::string, std::size_t> first_of;  // By phase.
  GameDefinition game = definition();
  client::FleetSettings settings;
  std::atomic<int> connections = 0;
  int bots_made = 0;
  std::vector<std::string> warnings;
  std::vector<client::SessionReport> reports;
};

TEST_F(CrewriftSession, SaysReadyAfterItsButtonsButNeverInTheLobby) {
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    const test::CrewriftRecording prime("prime-stock");
    const auto stream = prime.stream(0);
    for (const auto& [tick, message] : std::span(stream).first(400))
      exchange(peer, {message.begin(), message.end()}, prime.tick(tick)["phase"] != "lobby");
    exchange(peer, opening(first_of["game_over"]));
  });
  EXPECT_EQ(play(server), "ok");
}

TEST_F(CrewriftSession, RivalSocketDropsInMidGame) {
  const std::size_t playing = first_of["playing"];
  const MockServer server([&](RawSocket& peer) {
    const int connection = ++connections;
    if (connection == 1) serve_from(peer, playing, 20);
    if (connection == 2) peer.write("HTTP/1.1 409 Conflict\r\n\r\n");
    if (connection == 3) serve_from(peer, playing + 60, 20);
    if (connection == 4) serve_from(peer, first_of["game_over"], 3);
  });
  EXPECT_EQ(play(server), "ok");
  EXPECT_EQ(connections, 4);
  EXPECT_EQ(bots_made, 1);
  EXPECT_EQ(reports[0].games, 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("reconnecting")));
}

TEST_F(CrewriftSession, TriesAgainWhenItsReturnMakesItASpectator) {
  const MockServer server([&](RawSocket& peer) {
    const int connection = ++connections;
    if (connection == 1) return serve_from(peer, first_of["playing"], 5);
    if (connection == 3) return serve_from(peer, first_of["game_over"], 1);
    sprite_v1::RecordWriter records;
    records.begin({128, 128});
    records.define(object::kText, {1, 1, "GAME IN"});
    records.place({.id = object::kText, .sprite = object::kText});
    peer.accept_websocket();
    peer.write(test::ws_frame(records.bytes()));
    peer.read_to_end();
  });
  EXPECT_EQ(play(server), "ok");
  EXPECT_EQ(connections, 3);
}

TEST_F(CrewriftSession, GivesUpWhenTheSeatCanNoLongerBeKept) {
  game.seat_kept_ticks = 6;
  const MockServer server([&](RawSocket& peer) {
    if (++connections == 1) serve_from(peer, first_of["playing"], 5);
  });
  EXPECT_THAT(play(server), HasSubstr("in the middle of a game"));
  EXPECT_GT(connections, 1);
}

TEST_F(CrewriftSession, StaysThroughGameOverThoughItHasPlayedEnough) {
  settings.session.games = 1;
  const MockServer server([&](RawSocket& peer) { serve_from(peer, first_of["game_over"] - 5, 40); });
  EXPECT_EQ(play(server), "ok");
  EXPECT_EQ(reports[0].answered, 41);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(CrewriftSession, ADamagedMessageCostsOneFrameAndTextIsIgnored) {
  const std::size_t playing = first_of["playing"];
  const MockServer server([&](RawSocket& peer) {
    serve_from(peer, playing, 5);
    peer.write(test::ws_frame(R"({"kind": "native_welcome"})", test::kText));
    exchange(peer, messages[playing + 6].substr(0, messages[playing + 6].size() - 1));
    int moves = 0;
    for (std::size_t next = 7; next < 20; ++next)
      moves += static_cast<int>((exchange(peer, messages[playing + next])[1] & 15) != 0);
    EXPECT_GT(moves, 0);
    exchange(peer, opening(first_of["game_over"]));
  });
  EXPECT_EQ(play(server), "ok");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("skipping message 7")));
}

TEST_F(CrewriftSession, EndsWithTheReasonIfTheMapIsCutShort) {
  const MockServer server([&](RawSocket& peer) {
    peer.accept_websocket();
    peer.write(test::ws_frame(messages[0].substr(0, 1000)));
    peer.read_to_end();
  });
  EXPECT_THAT(play(server), HasSubstr("does not give the map"));
}

TEST(CrewriftWait, RivalServerIsNotUpYet) {
  // The other players have two minutes to connect.
  EXPECT_GE(client::SessionSettings().wait, std::chrono::seconds(120));
}

}  // namespace
}  // namespace crewpilot::crewrift
