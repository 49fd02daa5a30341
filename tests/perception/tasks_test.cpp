// Task icons, the radar, the bar, and the viewer's own state.
#include <gmock/gmock.h>

#include "perception/among_them/perceiver.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

using test::Stage;
using testing::ElementsAre;

// Both stations lie due east of the top row.
SharedMap two_in_a_row() {
  std::vector<std::string> rows(12, std::string(30, '.'));
  rows[2] = "..H.............T...........T.";
  return test::draw_map(rows, 16);
}

TEST(Tasks, RivalTwoStationsLieOnOneRadarBearing) {
  Stage stage(two_in_a_row());
  Player& viewer = stage.add(test::kRed, {40, 24});
  viewer.tasks = {{1}};
  Perceiver perceiver(stage.map);
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kUnknown, Claim::kUnknown));
  viewer.motion.position.y += 30;
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kRuledOut, Claim::kRadar));
  viewer.motion.position.y -= 30;
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kRuledOut, Claim::kRadar));
}

TEST(Tasks, OnlyLookingAndFindingNoIconClearsAStation) {
  Stage stage(two_in_a_row());
  stage.rules.show_task_arrows = false;
  Player& viewer = stage.add(test::kRed, {250, 40});
  viewer.tasks = {{0}};
  Perceiver perceiver(stage.map);
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kIcon, Claim::kUnknown));
  viewer.motion.position.x = 420;
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kIcon, Claim::kRuledOut));
  viewer.motion.position.x = 250;
  viewer.tasks[0].done = true;
  EXPECT_THAT(perceiver.see(stage.frame()).claims, ElementsAre(Claim::kRuledOut, Claim::kRuledOut));
}

TEST(Tasks, ADotThatVanishesHasBecomeAnIcon) {
  Stage stage(two_in_a_row());
  Player& viewer = stage.add(test::kRed, {150, 70});
  viewer.tasks = {{0}};
  Perceiver perceiver(stage.map);
  for (; viewer.motion.position.x < 230; ++viewer.motion.position.x, ++stage.state.tick) {
    ASSERT_GE(perceiver.see(stage.frame()).claims[0], Claim::kRadar) << viewer.motion.position.x;
  }
  EXPECT_EQ(perceiver.observation().claims[0], Claim::kIcon);
}

TEST(Tasks, ADotBringsBackAStationThatWasRuledOut) {
  Stage stage(two_in_a_row());
  Player& viewer = stage.add(test::kRed, {40, 100});
  viewer.tasks = {{0}};
  Perceiver perceiver(stage.map);
  EXPECT_EQ(perceiver.see(stage.frame()).claims[1], Claim::kRuledOut);
  viewer.tasks.push_back({1});
  EXPECT_EQ(perceiver.see(stage.frame()).claims[1], Claim::kRadar);
}

TEST(Tasks, RivalOrangeOrDarkTealPlayerStandsByAStation) {
  REQUIRE_GAME_DATA();
  Stage stage(test::skeld());
  const Rect station = stage.map->source.stations[27].area;
  stage.add(test::kRed, station.center()).alive = false;  // So that nothing is hidden from it.
  Player& other = stage.add(test::kOrange);
  for (const Color color : {test::kOrange, test::kTeal}) {
    other.color = color;
    Rect::around(play::icon_corner(station, 0) - play::kSpriteOffset, 4).for_each([&](WorldPos p) {
      other.motion.position = p;
      Perceiver perceiver(stage.map);
      const Observation& seen = perceiver.see(stage.frame());
      EXPECT_THAT(seen.play.icons, testing::IsEmpty());
      EXPECT_EQ(seen.claims[27], Claim::kRuledOut);
      EXPECT_THAT(seen.play.players, ElementsAre(Figure{color, p}));
    });
  }
}

TEST(Tasks, ReadsTheBarOfTheTaskInHand) {
  Stage stage(two_in_a_row());
  Player& viewer = stage.add(test::kRed, {264, 36});
  viewer.tasks = {{0}};
  Perceiver perceiver(stage.map);
  EXPECT_EQ(perceiver.see(stage.frame()).play.progress, std::nullopt);
  viewer.task_in_hand = 0;
  for (viewer.progress = 1; viewer.progress < 72; ++viewer.progress) {
    EXPECT_EQ(perceiver.see(stage.frame()).play.progress, (Fraction{viewer.progress * 14 / 72, 14}));
  }
}

TEST(Viewer, RivalRoleRevealIsMissedOrAbsent) {
  Stage stage(two_in_a_row());
  Player& viewer = stage.add(test::kRed, {100, 100});
  EXPECT_EQ(Perceiver(stage.map).see(stage.frame()).role, Role::kCrew);
  viewer.role = Role::kImposter;
  for (const int cooldown : {0, 1}) {
    viewer.kill_cooldown = cooldown;
    Perceiver perceiver(stage.map);
    EXPECT_EQ(perceiver.see(stage.frame()).role, Role::kImposter);
    EXPECT_EQ(perceiver.observation().play.kill_ready, cooldown == 0);
  }
}

TEST(Viewer, TellsItselfFromSomeoneOnItsOwnPixel) {
  Stage stage(two_in_a_row());
  stage.add(test::kRed, {100, 100});
  Player& other = stage.add(test::kLime, {130, 100});
  Perceiver perceiver(stage.map);
  perceiver.see(stage.frame());
  perceiver.see(stage.frame());
  other.motion.position = {100, 100};
  EXPECT_THAT(perceiver.see(stage.frame()).play.players, ElementsAre(Figure{test::kLime, {100, 100}}));
  EXPECT_EQ(perceiver.observation().self, test::kRed);
}

}  // namespace
}  // namespace crewpilot::among_them
