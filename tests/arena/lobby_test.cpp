#include "arena/among_them/lobby.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "arena/among_them/renderer.h"
#include "arena/result_line.h"
#include "engine/among_them/definition.h"
#include "maps/builtin/builtin.h"

namespace crewpilot::among_them {
namespace {
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

const SharedMap& ship() {
  static const SharedMap map = std::make_shared<const Map>(bake_layers(builtin_ship()).value());
  return map;
}

Frame spectators_frame() {
  Picture picture;
  render(*ship(), {}, State{.phase = Screen::kPlaying}, nullptr, picture);
  Frame frame;
  pack(picture, frame);
  return frame;
}

// A lobby with no waits in it, and a record of all that it gives out.
struct TestLobby {
  explicit TestLobby(const std::string& fields)
      : lobby(pixel_parts(ship()),
              load_config(R"({"startWaitTicks": 0, "roleRevealTicks": 0, )" + fields + "}").value(),
              {[this](const std::string& line) { progress.push_back(line); },
               [this](const GameResult& result) -> Result<void> {
                 results.push_back(json::parse(arena::result_line(definition(), result).dump()));
                 return {};
               }}) {}

  // A guest's id is the first letter of its name.
  void admit(std::initializer_list<const char*> names) {
    for (const char* name : names) ASSERT_TRUE(lobby.admit(name[0], {name}));
  }
  Result<void> tick(int times = 1) {
    Result<void> result;
    for (int i = 0; i < times && result && !lobby.over(); ++i)
      result = lobby.tick(
          {[&](ClientId id, Message message) { frames[id] = *as_frame(message); }, [](ClientId) {}});
    return result;
  }

  std::vector<std::string> progress;
  std::vector<json> results;
  std::map<ClientId, Frame> frames;  // The latest.
  GameLobby lobby;
};

TEST(GameLobby, ListsLeaversAndEmptySlotsAsTheRealServerDoes) {
  TestLobby host(R"("minPlayers": 3, "maxGames": 1, "imposterCount": 1, "seed": 5,
                 "slots": [{"role": "imposter"}, {}, {}, {"role": "crew"}, {}])");
  host.admit({"a", "b", "c"});
  ASSERT_TRUE(host.tick(4));
  host.lobby.remove('b');
  ASSERT_TRUE(host.tick());
  EXPECT_TRUE(host.lobby.over());
  EXPECT_THAT(host.results,
              ElementsAre(json::parse(R"({"seed": 5, "outcome": "imposters", "ticks": 4, "version": 1,
      "events": {"kills": 0, "reports": 0, "button_calls": 0, "vents": 0, "ejections": 0,
                 "imposters_ejected": 0}, "results": {
      "names": ["a", "b", "c", "player-3", "player-4"], "scores": [100, 0, 0, 0, 0],
      "win": [true, false, false, false, false], "tasks": [0, 0, 0, 0, 0], "kills": [0, 0, 0, 0, 0],
      "imposter": [1, 0, 0, 0, 0], "crew": [0, 1, 1, 1, 0], "vote_players": [0, 0, 0, 0, 0],
      "vote_skip": [0, 0, 0, 0, 0], "vote_timeout": [0, 0, 0, 0, 0]}})")));
}

TEST(GameLobby, SeatsASpectatorInTheNextGameAndAddsUpScoresByName) {
  TestLobby host(R"("minPlayers": 2, "maxGames": 2, "tasksPerPlayer": 0, "gameOverTicks": 5)");
  host.admit({"b", "c", "d", "e"});
  ASSERT_TRUE(host.tick(2));
  host.admit({"a"});
  ASSERT_TRUE(host.tick());
  EXPECT_TRUE(host.frames['a'] == spectators_frame());
  host.lobby.remove('d');
  host.lobby.remove('e');
  ASSERT_TRUE(host.tick(20));

  ASSERT_EQ(host.results.size(), 2);
  EXPECT_FALSE(host.results[0].contains("totals"));
  EXPECT_EQ(host.results[1]["results"]["names"], json({"b", "c", "a"}));
  EXPECT_EQ(host.results[1]["results"]["scores"], json({100, 100, 100}));
  EXPECT_EQ(host.results[1]["totals"]["names"], json({"b", "c", "a", "e"}));
  EXPECT_EQ(host.results[1]["totals"]["scores"], json({200, 200, 100, 100}));
  EXPECT_EQ(host.results[1]["totals"]["crew"], json({1, 1, 1, 0}));
}

TEST(GameLobby, RestartsWithTheNextSeedForAPlayerButNotForASpectator) {
  TestLobby host(R"("minPlayers": 1, "maxGames": 1, "maxTicks": 9, "seed": 5)");
  host.admit({"a"});
  ASSERT_TRUE(host.tick());
  host.admit({"b"});
  ASSERT_TRUE(host.tick());
  host.lobby.restart('b');
  ASSERT_TRUE(host.tick());
  EXPECT_TRUE(host.frames['b'] == spectators_frame());
  host.lobby.restart('a');
  ASSERT_TRUE(host.tick(20));
  ASSERT_EQ(host.results.size(), 1);
  EXPECT_EQ(host.results[0]["seed"], 6);
  EXPECT_EQ(host.results[0]["results"]["names"], json({"a", "b"}));
}

TEST(GameLobby, EndsInADrawWhenEveryoneLeavesAFiniteOne) {
  TestLobby host(R"("minPlayers": 1, "maxGames": 3)");
  host.admit({"a"});
  ASSERT_TRUE(host.tick(3));
  host.lobby.remove('a');
  ASSERT_TRUE(host.tick());
  EXPECT_TRUE(host.lobby.over());
  EXPECT_EQ(host.results.at(0)["outcome"], "draw");
}

TEST(GameLobby, ReopensTheLobbyWhenEveryoneLeavesAnEndlessOne) {
  TestLobby host(R"("minPlayers": 1)");
  host.admit({"a"});
  ASSERT_TRUE(host.tick(3));
  host.admit({"b"});
  host.lobby.remove('a');
  ASSERT_TRUE(host.tick(2));
  EXPECT_THAT(host.results, ElementsAre());
  EXPECT_THAT(host.progress, Contains("b takes slot 0 as red"));
}

TEST(GameLobby, AbortsAFiniteOneThatFallsShortDuringTheCountdown) {
  TestLobby host(R"("minPlayers": 2, "maxGames": 1, "gameStartWaitTicks": 50)");
  host.admit({"a", "b"});
  ASSERT_TRUE(host.tick(3));
  host.lobby.remove('a');
  const Result<void> result = host.tick();
  ASSERT_FALSE(result);
  EXPECT_THAT(result.error().message, HasSubstr("left during the countdown"));
}

TEST(GameLobby, NarratesAKillAReportAndAnEjection) {
  TestLobby host(
      R"("minPlayers": 5, "maxGames": 1, "killCooldownTicks": 0, "killRange": 999, "reportRange": 999,
                 "buttonCalls": 0, "voteResultTicks": 1, "slots": [{"role": "imposter"}])");
  host.admit({"a", "b", "c", "d", "e"});
  ASSERT_TRUE(host.tick());
  // The imposter kills and reports; then all vote for the first seat, where their cursors start.
  for (const std::string_view pressing : {"a", "", "a", "", "abcde", ""}) {
    for (const char id : std::string_view("abcde"))
      host.lobby.hold(id, pressing.find(id) != std::string_view::npos ? kA : Buttons());
    ASSERT_TRUE(host.tick());
  }
  host.progress.erase(host.progress.begin(), host.progress.begin() + 5);
  EXPECT_THAT(host.progress, ElementsAre("the game begins: players 5, tasks 32, imposters red",
                                         HasSubstr(" is killed in "), "tick 3: a body is reported",
                                         "tick 5: red (imposter) is ejected", "tick 6: the crew wins"));
}

TEST(Game, CountsAVoteForALeaverAtTheEndOfTheListForNothing) {
  Game game(ship()->source, load_config(R"({"minPlayers": 3, "startWaitTicks": 0})").value());
  for (int slot = 0; slot < 3; ++slot) game.join(slot, std::to_string(slot));
  game.step();
  State& state = game.edit_state();
  state.phase = Screen::kVoting;
  state.timer = 1;
  state.players[0].vote = 2;
  state.players[1].vote = 0;
  game.leave(2);
  game.step();
  EXPECT_EQ(state.ejected, 0);
  const Score& score = game.scores()[0];
  EXPECT_EQ(score.votes_for_players + score.votes_to_skip + score.votes_timed_out, 0);
}

}  // namespace
}  // namespace crewpilot::among_them
