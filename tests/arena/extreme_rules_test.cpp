// Settings that the game takes, however odd.
#include <gtest/gtest.h>

#include "arena/among_them/game.h"
#include "arena/among_them/screens.h"
#include "tests/support/maps.h"

namespace crewpilot::among_them {
namespace {

const MapSource& corridor() {
  static const MapSource kMap = test::draw_source({"######", "#.HT.#", "######"}, 100);
  return kMap;
}

// One player, at the left edge of the only station.
Game game_with(const std::string& members) {
  Game game(corridor(),
            load_config(R"({"minPlayers": 1, "startWaitTicks": 0, "roleRevealTicks": 0, )" + members + "}")
                .value());
  game.join(0, "al");
  game.step();
  game.edit_state().players[0].motion = {.position = {300, 150}};
  return game;
}

TEST(ExtremeRules, ATaskOfNoTicksIsDoneByOnePress) {
  for (const char* members : {R"("taskCompleteTicks": 0)", R"("taskCompleteTicks": -5)"}) {
    Game game = game_with(members);
    game.step();
    EXPECT_FALSE(game.state().outcome);
    game.hold(0, kA);
    game.step();
    EXPECT_EQ(game.state().outcome, Outcome::kCrew);
  }
}

TEST(ExtremeRules, MovementFollowsTheGamesArithmetic) {
  const struct {
    const char* members;
    int pressed, coasted;  // Its x after one tick of right, and after 100 more of nothing.
  } cases[] = {
      {R"("motionScale": 1, "accel": 8, "frictionNum": 128, "stopThreshold": -1)", 308, 315},
      {R"("motionScale": 1048576, "accel": 8388608, "maxSpeed": 9999999999, "frictionNum": 500000,
          "frictionDen": 1000000, "stopThreshold": 1048576)",
       308, 315},
      {R"("motionScale": 1, "accel": -8, "frictionNum": 128, "stopThreshold": 0)", 292, 285},
      {R"("motionScale": 1, "accel": 8, "frictionNum": -128, "stopThreshold": 0)", 308, 305},
      {R"("motionScale": 1, "accel": 1, "maxSpeed": -3, "frictionNum": 0)", 303, 303},
      {R"("motionScale": 1, "accel": 8, "frictionNum": 512)", 308, 499},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.members);
    Game game = game_with(c.members);
    game.hold(0, kRight);
    game.step();
    EXPECT_EQ(game.state().players[0].motion.position.x, c.pressed);
    game.hold(0, {});
    for (int tick = 0; tick < 100; ++tick) game.step();
    EXPECT_EQ(game.state().players[0].motion.position.x, c.coasted);
  }
}

TEST(ExtremeRules, NoNumberHasAnUpperLimitButThePlayers) {
  for (const char* key : {"motionScale",
                          "accel",
                          "maxSpeed",
                          "frictionNum",
                          "frictionDen",
                          "stopThreshold",
                          "imposterCount",
                          "tasksPerPlayer",
                          "taskCompleteTicks",
                          "killCooldownTicks",
                          "killRange",
                          "reportRange",
                          "ventRange",
                          "buttonCalls",
                          "startWaitTicks",
                          "roleRevealTicks",
                          "voteTimerTicks",
                          "voteResultTicks",
                          "messageCooldownTicks",
                          "gameOverTicks",
                          "maxTicks",
                          "maxGames",
                          "seed"})
    EXPECT_TRUE(load_config(fmt::format(R"({{"{}": 9223372036854775807,}})", key))) << key;
  EXPECT_TRUE(load_config(R"({"killRange": -20, "reportRange": -1, "ventRange": -1})"));
  for (const char* refused : {R"({"voteTimerTicks": 0})", R"({"frictionDen": 0})", R"({"maxTicks": -1})"})
    EXPECT_FALSE(load_config(refused)) << refused;
}

TEST(ExtremeRules, TheBarOfAVeryLongTimerIsDrawnToScale) {
  Picture picture;
  draw_bar(picture, {0, 0, 124, 1}, 500'000'000, 1'000'000'000);
  EXPECT_EQ(picture.at({61, 0}), kBarFull);
  EXPECT_EQ(picture.at({62, 0}), kBarEmpty);
}

}  // namespace
}  // namespace crewpilot::among_them
