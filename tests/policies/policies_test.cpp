// Every policy of every game plays a game. A new file in a policies/ folder is found without a line here.
#include <gtest/gtest.h>

#include "engine/games.h"
#include "selfplay/play_game.h"

namespace crewpilot::selfplay {
namespace {

struct GamePolicy {
  const GameDefinition* game = nullptr;
  std::string name;
};

std::vector<GamePolicy> every_policy() {
  std::vector<GamePolicy> all;
  for (const GameDefinition* game : engine::built_in_games()) {
    for (const std::string_view name : game->policy_names) all.push_back({game, std::string(name)});
  }
  return all;
}

std::string test_name(const testing::TestParamInfo<GamePolicy>& info) {
  std::string name = fmt::format("{}_{}", info.param.game->name, info.param.name);
  std::ranges::replace(name, '-', '_');
  return name;
}

using EachPolicy = testing::TestWithParam<GamePolicy>;

// Against the default policy, so that one which waits for others still meets kills, meetings and an ending.
TEST_P(EachPolicy, PlaysEitherTeamToTheEndAndTheSameAgain) {
  const Notify complain = [](const std::string& line) { ADD_FAILURE() << line; };
  const Scenario scenario = GetParam().game->load_scenario("{}", "", complain).value();
  for (const Side team : kTeams) {
    SCOPED_TRACE(GetParam().game->teams[team.index]);
    selfplay::Setup setup{.scenario = scenario, .bot_map = scenario.map};
    setup.teams.fill(setup.load_contestant("default").value());
    setup.teams[team.index] = setup.load_contestant(GetParam().name).value();
    const GamePlayer player(setup);
    const Result<Played> played = player.play(1);
    ASSERT_TRUE(played) << played.error().message;
    for (const std::string& warning : played->warnings) complain(warning);
    EXPECT_EQ(player.play(1).value().line, played->line) << "a policy's only luck must come from its seed";
  }
}

INSTANTIATE_TEST_SUITE_P(, EachPolicy, testing::ValuesIn(every_policy()), test_name);

}  // namespace
}  // namespace crewpilot::selfplay
