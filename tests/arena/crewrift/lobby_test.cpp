#include "arena/among_them/lobby.h"

#include <gmock/gmock.h>

#include "game/crewrift/stream_ids.h"
#include "game/sprite_v1/scene.h"
#include "tests/arena/crewrift/ships.h"

namespace crewpilot::crewrift {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// A lobby, and a record of all that it gives out.
struct RiftLobby {
  explicit RiftLobby(const std::string& config)
      : lobby(on_our_ship(), load_config(config).value(),
              {[this](const std::string& line) { progress.push_back(line); },
               [this](const GameResult& result) -> Result<void> {
                 results.push_back(json::parse(result.seats));
                 return {};
               }}) {}

  void tick(int times = 1) {
    for (int i = 0; i < times && !lobby.over(); ++i) {
      ASSERT_TRUE(lobby.tick({[&](ClientId id, Message message) { EXPECT_TRUE(scenes[id].apply(message)); },
                              [&](ClientId id) { dropped.push_back(id); }}));
    }
  }
  // Empty if there is no such object.
  std::string_view label(ClientId id, int object) {
    const sprite_v1::Object* found = scenes[id].object(object);
    return found != nullptr ? scenes[id].label(*found) : "";
  }

  std::vector<std::string> progress;
  std::vector<json> results;
  std::vector<ClientId> dropped;
  std::map<ClientId, sprite_v1::Scene> scenes;
  among_them::GameLobby lobby;
};

const std::string kNoWaits = R"({"startWaitTicks": 0, "roleRevealTicks": 0, "imposterCount": 0, )";

TEST(CrewriftLobby, ListsPlayersAsTheyArriveAndBySlotWithinATick) {
  RiftLobby host(R"({"tokens": ["t0", "t1", "t2", "t3"]})");
  ASSERT_TRUE(host.lobby.admit(1, {.slot = "3", .token = "t3"}));
  ASSERT_TRUE(host.lobby.admit(2, {.slot = "1", .token = "t1"}));
  host.tick();
  ASSERT_TRUE(host.lobby.admit(3, {.token = "t2"}));  // It gives no slot, and a lower one is free.
  host.tick();
  ASSERT_TRUE(host.lobby.admit(4, {.token = "t0"}));
  EXPECT_FALSE(host.lobby.admit(5, {.slot = "8"}));
  host.tick();
  EXPECT_THAT(host.dropped, ElementsAre(3));
  EXPECT_THAT(host.progress, Contains(HasSubstr("give slot=2 in the URL")));
  EXPECT_EQ(host.label(1, object::kInLobby + 0), "player blue right");
  EXPECT_EQ(host.label(1, object::kInLobby + 1), "player pink right");
  EXPECT_EQ(host.label(1, object::kInLobby + 2), "player red right");
}

TEST(CrewriftLobby, AClosedRosterWaitsForEverySlotSurvivesALeaverAndTimesOut) {
  RiftLobby host(R"({"minPlayers": 1, "closedRoster": true, "tokens": ["a", "b"], "connectTimeoutTicks": 20,
                     "gameOverTicks": 3})");
  ASSERT_TRUE(host.lobby.admit(1, {.token = "a"}));
  host.tick(2);
  EXPECT_TRUE(host.lobby.awaits_player());
  ASSERT_TRUE(host.lobby.admit(2, {.token = "b"}));
  host.tick(2);
  EXPECT_FALSE(host.lobby.awaits_player());
  host.lobby.remove(2);
  host.tick(15);
  EXPECT_THAT(host.results, ElementsAre());
  host.tick();
  EXPECT_EQ(host.label(1, object::kText), "DRAW");
  EXPECT_EQ(host.results.at(0)["connect_timeout"], json({0, 1}));
  EXPECT_THAT(host.progress, Contains(HasSubstr("nobody took slot 1")));
}

TEST(CrewriftLobby, GivesADroppedSeatBackToItsUrlWithAFreshStream) {
  RiftLobby host(kNoWaits + R"("minPlayers": 2})");
  const JoinRequest al{.name = "al"};
  ASSERT_TRUE(host.lobby.admit(1, al));
  ASSERT_TRUE(host.lobby.admit(2, {.name = "bo"}));
  host.tick(2);
  ASSERT_TRUE(host.lobby.admit(3, al));  // Before the old connection is seen to close.
  host.tick();
  host.lobby.remove(1);
  ASSERT_TRUE(host.lobby.admit(4, {.name = "eve", .slot = "0"}));
  host.tick(2);
  EXPECT_TRUE(host.lobby.awaits_player());
  EXPECT_EQ(host.label(3, object::kText), "GAME IN");
  EXPECT_EQ(host.label(4, object::kText), "GAME IN");
  EXPECT_EQ(host.label(2, object::kNameLabel + 0), "player label|al");

  ASSERT_TRUE(host.lobby.admit(5, al));
  host.tick();
  EXPECT_FALSE(host.lobby.awaits_player());
  EXPECT_EQ(host.label(5, object::kMap), "map");
  EXPECT_EQ(host.scenes[5].object(object::kPlayer + 0)->at, (ScreenPos{55, 51}));
}

TEST(CrewriftLobby, CountsATapBetweenTwoTicks) {
  RiftLobby host(kNoWaits + R"("minPlayers": 1})");
  ASSERT_TRUE(host.lobby.admit(1, {}));
  host.tick();
  host.lobby.hold(1, kLeft);
  host.lobby.hold(1, {});
  host.tick();
  EXPECT_EQ(host.label(1, object::kPlayer), "player red left");
}

TEST(CrewriftLobby, IsReadyWhenEverySeatedPlayerHasSaidSoSinceTheLastFrame) {
  for (const bool fast : {true, false}) {
    RiftLobby host(kNoWaits + fmt::format(R"("minPlayers": 2, "fastMode": {}}})", fast));
    EXPECT_FALSE(host.lobby.is_ready());
    for (const ClientId id : {1, 2, 3}) {
      ASSERT_TRUE(host.lobby.admit(id, {}));
      host.tick();
    }
    host.lobby.ready(1);
    EXPECT_FALSE(host.lobby.is_ready());
    host.lobby.ready(2);
    EXPECT_EQ(host.lobby.is_ready(), fast);
    host.tick();
    EXPECT_FALSE(host.lobby.is_ready());
  }
}

TEST(CrewriftLobby, GoesOnToASecondGameAndThenRepeatsItsLastFrame) {
  RiftLobby host(kNoWaits + R"("minPlayers": 1, "maxGames": 2, "maxTicks": 2, "gameOverTicks": 4})");
  ASSERT_TRUE(host.lobby.admit(1, {}));
  host.tick(7);
  EXPECT_EQ(host.label(1, object::kTick), "tick 0");
  host.tick(6);
  EXPECT_EQ(host.label(1, object::kTick), "tick 6");
  EXPECT_FALSE(host.lobby.over());
  host.tick();
  EXPECT_TRUE(host.lobby.over());
  EXPECT_EQ(host.label(1, object::kTick), "tick 6");
  EXPECT_EQ(host.scenes[1].messages(), 14);
  EXPECT_EQ(host.scenes[1].defined_in(sprite::kMap), 1);
  EXPECT_EQ(host.results.size(), 2);
}

TEST(CrewriftLobby, KeepsTheResultAndSaysSoIfEveryoneLeavesDuringGameOver) {
  RiftLobby host(kNoWaits + R"("minPlayers": 1, "maxTicks": 1})");
  ASSERT_TRUE(host.lobby.admit(1, {}));
  host.tick(3);
  host.lobby.remove(1);
  host.tick();
  EXPECT_TRUE(host.lobby.over());
  EXPECT_EQ(host.results.at(0)["scores"], json({1}));
  EXPECT_THAT(host.progress, Contains(HasSubstr("the real server would lose the roles and wins")));
}

}  // namespace
}  // namespace crewpilot::crewrift
