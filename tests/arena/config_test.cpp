#include "arena/among_them/config.h"

#include <gmock/gmock.h>

#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Config config_of(const std::string& source) { return load_config(source).value(); }

TEST(Config, TakesTheRealServersAliases) {
  const Config config =
      config_of(R"({"gameStartWaitTicks": 1, "maxTicks": 9, "maxGameTicks": 2, "map": "m.json",
                                      "numberOfButtonCalls": 3, "imposterCount": 4, "imposterRatio": true})");
  EXPECT_EQ(config.rules.start_wait_ticks, 1);
  EXPECT_EQ(config.rules.max_ticks, 2);
  EXPECT_EQ(config.rules.button_calls, 3);
  EXPECT_TRUE(config.rules.auto_imposter_count);
  EXPECT_EQ(config.map_path, "m.json");
  EXPECT_THAT(config.unknown_keys, ElementsAre());
}

TEST(Config, CountsImpostersItselfUnlessToldHowMany) {
  EXPECT_TRUE(config_of("{}").rules.auto_imposter_count);
  EXPECT_FALSE(config_of(R"({"imposterCount": 1})").rules.auto_imposter_count);
}

TEST(Config, ReadsColoursAndRolesHoweverTheyAreSpelt) {
  const struct {
    std::string_view color, role, want_color;
    Role want_role;
  } cases[] = {
      {"cyan", "imp", "light blue", Role::kImposter},
      {"Light_Blue", "Impostor", "light blue", Role::kImposter},
      {"grey", " CREW ", "gray", Role::kCrew},
      {"teal", "imposter", "dark teal", Role::kImposter},
      {"navy", "crew", "dark navy", Role::kCrew},
      {"dark-brown", "crew", "dark brown", Role::kCrew},
      {"paleblue", "crew", "pale blue", Role::kCrew},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.color);
    const Config config =
        config_of(fmt::format(R"({{"slots": [{{"color": "{}", "role": "{}"}}]}})", c.color, c.role));
    EXPECT_EQ(kColorNames[config.slots[0].color.value()], c.want_color);
    EXPECT_EQ(config.slots[0].role, c.want_role);
  }
}

TEST(Config, NamesAClosedRostersPlayersIfItDoesNot) {
  const test::TempDir folder;
  const Config config = config_of(folder.write("c.json", R"({"minPlayers": 2, "closedRoster": true,
      "slots": [{"token": "a"}], "tokens": ["a", "b"], "players": [{"name": "al"}]})"));
  EXPECT_EQ(config.slots[0].name, "al");
  EXPECT_EQ(config.slots[1].name, "Player2");
  EXPECT_EQ(config.slots[1].token, "b");
}

TEST(Config, ListsUnknownKeys) {
  EXPECT_THAT(config_of(R"({"maxGame": 1, "showTaskBubbles": false})").unknown_keys, ElementsAre("maxGame"));
}

TEST(Config, SaysWhichFieldIsWrong) {
  const struct {
    std::string source, cause;
  } cases[] = {
      {"[]", "object"},
      {R"({"minPlayers": 17})", "minPlayers"},
      {R"({"maxGameTicks": "9"})", "maxGameTicks"},
      {R"({"slots": [{"color": "mauve"}]})", "slots[0].color"},
      {R"({"slots": [{"role": "jester"}]})", "slots[0].role"},
      {R"({"slots": [{"name": "al"}]})", "players[].name"},
      {R"({"player_names": ["al"]})", "players[].name"},
      {R"({"players": [{"name": ""}]})", "players[0].name"},
      {R"({"players": [{"name": "al"}, {"name": "al"}]})", "slot 1 has the name"},
      {R"({"tokens": ["SECRET", "SECRET"]})", "slot 1 has the token"},
      {R"({"tokens": ["SECRET"], "slots": [{"token": "b"}]})", "different tokens"},
      {R"({"closedRoster": true, "tokens": ["SECRET"]})", "minPlayers (8)"},
      {R"({"closedRoster": true, "minPlayers": 1, "players": [{"name": "al"}]})", "tokens[0]"},
      {R"({"closedRoster": true, "minPlayers": 1, "slots": [{"token": "SECRET"}]})", "players[0].name"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.source);
    const Result<Config> config = load_config(c.source);
    ASSERT_FALSE(config);
    EXPECT_EQ(config.error().kind, Error::Kind::kBadInput);
    EXPECT_THAT(config.error().message, HasSubstr(c.cause));
    EXPECT_THAT(config.error().message, Not(HasSubstr("SECRET")));
  }
}

}  // namespace
}  // namespace crewpilot::among_them
