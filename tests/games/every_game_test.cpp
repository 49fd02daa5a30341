// What every game gets from the shared code, as a user runs it. Tug stands for a game that someone adds.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "engine/games.h"
#include "tests/support/process.h"

namespace crewpilot::test {
namespace {
namespace fs = std::filesystem;
using nlohmann::json;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

struct ShortGame {
  std::string name;
  int players = 0;
  std::string config;  // A server with it closes after one game.
  std::string role;    // One in which the default policy beats idle players, and an idle one does not.
};

const std::vector<ShortGame> kShortGames = {
    {"among-them", 4,
     R"({"minPlayers": 4, "imposterCount": 1, "tasksPerPlayer": 1, "maxGames": 1, "maxTicks": 900,
         "startWaitTicks": 5, "roleRevealTicks": 5, "voteTimerTicks": 100, "gameOverTicks": 5})",
     "crew"},
    {"crewrift", 3,
     R"({"minPlayers": 3, "imposterCount": 1, "tasksPerPlayer": 2, "closedRoster": false, "slots": [], "maxTicks": 1500,
         "killCooldownTicks": 50, "startWaitTicks": 5, "gameInfoTicks": 5, "roleRevealTicks": 5, "voteTimerTicks": 100,
         "gameOverTicks": 5})",
     "imposter"},
    {"persephone", 4,
     R"({"fastTimers": true, "maxGames": 1,
         "rounds": [{"durationSecs": 20, "psychopomps": 1}, {"durationSecs": 20, "psychopomps": 1}],
         "roles": [{"role": "Hades", "team": "TeamA", "count": 1}, {"role": "Cerberus", "team": "TeamA", "count": 1},
                   {"role": "Persephone", "team": "TeamB", "count": 1},
                   {"role": "Demeter", "team": "TeamB", "count": 1}]})",
     "nymphs"},
    {"tug", 2, R"({"reach": 8})", "left"},
};

class EveryGame : public testing::TestWithParam<ShortGame> {
 protected:
  static Process start(Words words) {
    words.insert(words.begin(), CREWPILOT_WITH_TUG);
    return Process(std::move(words));
  }
  static std::string succeed(const Words& words) {
    const Finished run = start(words).wait();
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_THAT(run.err, testing::Not(HasSubstr("warning")));
    return run.out;
  }
  static Words in_arena(Words words) {
    words.insert(words.end(), {"--game", GetParam().name, "--config", GetParam().config});
    return words;
  }
  [[nodiscard]] std::string file(const std::string& name) const { return folder_.path() / name; }

 private:
  TempDir folder_;
};

TEST(Games, AreAllInThisSuite) {
  for (const GameDefinition* game : engine::built_in_games())
    EXPECT_THAT(kShortGames, testing::Contains(testing::Field(&ShortGame::name, game->name)));
}

TEST_P(EveryGame, IsServedToBotsThatRecogniseItAndKeepLogsThatReplay) {
  Process server = start(in_arena({"serve", "--port", "0", "--lockstep", "--patience", "300"}));
  const std::string bots = succeed({"play", url_of(server), "--bots", std::to_string(GetParam().players),
                                    "--seed", "1", "--record", file("logs")});
  const Finished served = server.wait();
  ASSERT_EQ(served.exit_code, 0) << served.err;
  EXPECT_EQ(json::parse(served.out)["results"]["win"].size(), GetParam().players);
  EXPECT_THAT(lines_of(bots),
              testing::AllOf(testing::SizeIs(GetParam().players), Each(HasSubstr(R"("games":1)"))));
  EXPECT_GE(lines_of(succeed({"replay", file("logs")})).size(), GetParam().players);
}

TEST_P(EveryGame, SelfPlayGivesOneFileWhateverTheJobsOrShardsAndReportSumsItUpAlike) {
  const std::string summary =
      succeed(in_arena({"selfplay", "--games", "4", "--jobs", "2", "--results", file("all")}));
  for (const std::string shard : {"1", "2"})
    succeed(in_arena(
        {"selfplay", "--games", "4", "--jobs", "1", "--shard", shard + "/2", "--results", file(shard)}));
  succeed({"merge", file("2"), file("1"), "-o", file("merged")});
  EXPECT_EQ(lines_of(bytes_of(file("all"))).size(), 4);
  EXPECT_EQ(bytes_of(file("merged")), bytes_of(file("all")));
  EXPECT_THAT(succeed({"report", file("merged"), "--html", file("report.html")}),
              testing::StartsWith(summary));
}

TEST_P(EveryGame, ALeagueGivesOneFileWhateverTheJobsOrShardsAndReportPoolsItsGames) {
  const auto league = [](Words words) {
    words.insert(words.begin(),
                 {"league", "a=default", "b=idle", "c=idle", "--filler", "idle", "--games", "3"});
    return succeed(in_arena(std::move(words)));
  };
  const std::string table = league({"--jobs", "2", "--results", file("all"), "--html", file("league.html")});
  for (const std::string shard : {"1", "2"})
    league({"--jobs", "1", "--shard", shard + "/2", "--results", file(shard)});
  succeed({"merge", file("2"), file("1"), "-o", file("merged")});
  EXPECT_EQ(bytes_of(file("merged")), bytes_of(file("all")));
  EXPECT_THAT(succeed({"report", file("merged"), "--html", file("report.html")}), testing::StartsWith(table));
  EXPECT_EQ(bytes_of(file("report.html")), bytes_of(file("league.html")));
  const Words lines = lines_of(bytes_of(file("all")));
  ASSERT_EQ(lines.size(), 3);
  for (const std::string& text : lines) {
    const json line = json::parse(text);
    ASSERT_EQ(line["entrants"].size(), GetParam().players);
    for (int slot = 0; slot < GetParam().players; ++slot)
      EXPECT_EQ(line["seats"]["policy"][slot], line["entrants"][slot] == "a" ? "default" : "idle");
  }
  EXPECT_EQ(json::parse(league({"--results", file("all"), "--json"}))["entrants"].size(), 3);
}

TEST_P(EveryGame, CompareFindsIdleWeaker) {
  EXPECT_THAT(succeed(in_arena(
                  {"compare", "default", "idle", "--against", "idle", "--role", GetParam().role, "--json"})),
              HasSubstr("a_better"));
}

TEST_P(EveryGame, LogsFromSelfPlayUnderLagReplayPerceiveAndExport) {
  succeed(in_arena({"selfplay", "--seed", "3", "--latency", "2", "--drop", "0.1", "--record", file("logs")}));
  EXPECT_EQ(lines_of(succeed({"replay", file("logs")})).size(), GetParam().players);

  const fs::path log = fs::path(file("logs")) / "seed-3-slot-0.sqlite";
  EXPECT_EQ(start({"replay", log, "--policy", "idle"}).wait().exit_code, 1);
  const Words ticks = lines_of(succeed({"export", log, "-o", "-"}));
  EXPECT_GT(ticks.size(), 5);
  EXPECT_EQ(lines_of(succeed({"perceive", log})).size(), ticks.size());
  for (const std::string name : {"story.html", "frame.png"}) {
    succeed({"export", log, "-o", file(name)});
    EXPECT_GT(fs::file_size(file(name)), 1000);
  }
}

TEST_P(EveryGame, ItsPrintedSettingsLoadAsTheDefaultPolicy) {
  const TempDir folder;
  const fs::path settings = folder.write("mine.json", succeed({"policy", "--game", GetParam().name}));
  EXPECT_EQ(succeed(in_arena({"selfplay", "--policy", settings})), succeed(in_arena({"selfplay"})));
}

TEST_P(EveryGame, AWrongPolicyOrConfigGetsOneLineThatNamesIt) {
  for (const auto& [flag, value] : {std::pair{"--policy", "nobody"}, {"--config", "nowhere.json"}}) {
    const Finished run = start({"selfplay", "--game", GetParam().name, flag, value}).wait();
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(lines_of(run.err), ElementsAre(HasSubstr(value)));
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryGame, testing::ValuesIn(kShortGames), [](const auto& instance) {
  std::string name = instance.param.name;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace crewpilot::test
