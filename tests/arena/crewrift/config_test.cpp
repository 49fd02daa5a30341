#include "arena/crewrift/config.h"

#include <gmock/gmock.h>

#include "engine/crewrift/scenario.h"
#include "tests/support/paths.h"

namespace crewpilot::crewrift {
namespace {

TEST(CrewriftConfig, ChangesPrimeOrTheVariantThatItNames) {
  const struct {
    const char* source;
    int kill_cooldown, vote_timer, seats;
    bool closed;
    std::uint64_t seed;
  } cases[] = {
      {"{}", 500, 1200, 8, true, 1},
      {"crewrift-prime", 500, 1200, 8, true, 1},
      {"crewrift-classic", 800, 7200, 8, true, 1},
      {"crewrift-prime-vote-basic", 300, 600, 8, true, 1001},
      {R"({"voteTimerTicks": 9})", 500, 9, 8, true, 1},
      {R"({"variant": "crewrift-classic", "seed": 0})", 800, 7200, 8, true, 0},
      {R"({"tokens": ["a", "b"]})", 500, 1200, 8, true, 1},
      {R"({"minPlayers": 3})", 500, 1200, 3, false, 1},
      {R"({"minPlayers": 1, "closedRoster": true, "tokens": ["a", "b"]})", 500, 1200, 2, true, 1},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.source);
    const Config config = load_config(c.source).value();
    EXPECT_EQ(config.rules.kill_cooldown_ticks, c.kill_cooldown);
    EXPECT_EQ(config.rules.vote_timer_ticks, c.vote_timer);
    EXPECT_EQ(config.players_needed(), c.seats);
    EXPECT_EQ(config.closed_roster, c.closed);
    EXPECT_EQ(config.seed, c.seed);
    EXPECT_EQ(config.max_games, 1);
    EXPECT_THAT(config.unknown_keys, testing::IsEmpty());
  }
}

TEST(CrewriftConfig, TakesItsOwnColoursTheClocksSeedAndAFile) {
  const test::TempDir folder;
  const Config config = load_config(folder.write("game.json",
                                                 "\xef\xbb\xbf{\"seed\": -1, \"fastMod\": true,\r\n"
                                                 R"("slots": [{"color": "Cyan"}, {"color": "grey"}]})"))
                            .value();
  EXPECT_EQ(config.slots[0].color, 15);
  EXPECT_EQ(config.slots[1].color, 0);
  EXPECT_LT(config.seed, INT32_MAX);
  EXPECT_THAT(config.unknown_keys, testing::ElementsAre("fastMod"));
}

TEST(CrewriftConfig, SaysWhatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {"prime", "neither a file nor a variant; the variants are crewrift-classic, crewrift-prime, "},
      {"missing.json", "missing.json"},
      {R"({"variant": "prime"})", "variant must be one of crewrift-classic"},
      {R"({"speed": 5})", "speed must be 1, 2, 3, 4, 8 or 16"},
      {R"({"seed": -2})", "seed must be 0 or more, or -1"},
      {R"({"gameInfoTicks": -1})", "gameInfoTicks must be 0 or more"},
      {R"({"disconnectTimeoutTicks": "never"})", "disconnectTimeoutTicks"},
      {R"({"fastMode": 1})", "fastMode"},
      {R"({"slots": [{"color": "light blue"}]})", R"(such as "red" or "blue")"},
      {R"({"closedRoster": true})", "closedRoster needs a slot for each of minPlayers"},
      {R"({"slots": [{"tasks": [999]}]})", "slots[0].tasks cannot hold station 999"},
      {R"({"mapPath": "nowhere.resources"})", "there is no map nowhere.resources; give --map"},
  };
  for (const auto& [source, fault] : cases) {
    const Result<Scenario> scenario = load_scenario(source, "", [](const std::string&) {});
    ASSERT_FALSE(scenario) << source;
    EXPECT_EQ(scenario.error().kind, Error::Kind::kBadInput);
    EXPECT_THAT(scenario.error().message, testing::HasSubstr(fault));
  }
}

TEST(CrewriftConfig, IsStoredAsItsChangesFromPrime) {
  const auto stored = [](const std::string& source) {
    return load_scenario(source, "", [](const std::string&) {}).value().config;
  };
  EXPECT_EQ(stored(R"({"variant": "crewrift-classic", "killCooldownTicks": 500, "voteTimerTicks": 1200})"),
            "{}");
  const std::string changed = stored(R"({"speed": 2, "maxTicks": 7, "slots": [{"color": "rose"}]})");
  EXPECT_EQ(changed, R"({"maxTicks":7,"slots":[{"color":"rose"}],"speed":2})");
  EXPECT_EQ(results_format().limits(changed).ticks, 7);
}

}  // namespace
}  // namespace crewpilot::crewrift
