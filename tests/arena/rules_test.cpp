// The rules that the recordings do not pin down.
#include <gmock/gmock.h>

#include "arena/among_them/game.h"
#include "tests/support/maps.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

// Slot 0 is the imposter. All start far apart.
class Rule : public testing::Test {
 protected:
  void SetUp() override { deal(); }

  void deal() {
    for (int slot = 0; slot < 6; ++slot) game_.join(slot, "p");
    game_.step();
    for (int slot = 0; slot < 6; ++slot) place(slot, {20 + 50 * slot, 100});
  }
  Player& player(int index) { return game_.edit_state().players[index]; }
  void place(int index, WorldPos at) { player(index).motion = {at}; }
  void press(int slot, Buttons buttons) {
    for (const Buttons held : {buttons, Buttons{}}) {
      game_.hold(slot, held);
      game_.step();
    }
  }
  void call_meeting(int slot) {
    place(slot, map_.button.origin());
    press(slot, kA);
  }
  void vote(int slot, int choice) {
    player(slot).cursor = choice;
    press(slot, kA);
  }
  void run(int ticks) {
    while (ticks-- > 0) game_.step();
  }

  MapSource map_ = test::draw_source(
      {".1......2....B......", "....................", ".TTTTTTTT...........", "..........H.........",
       "....................", "....................", "...................."},
      16);
  Game game_{map_, load_config(R"({"minPlayers": 6, "imposterCount": 1, "slots": [{"role": "imposter"}],
      "startWaitTicks": 0, "roleRevealTicks": 0, "killCooldownTicks": 0, "voteTimerTicks": 200})")
                       .value()};
  const State& state_ = game_.state();
};

TEST_F(Rule, RangesAreEuclideanAndInclusive) {
  place(1, {20 + 13, 100 - 16});
  press(0, kA);
  EXPECT_TRUE(player(1).alive);
  place(1, {20 + 12, 100 - 16});
  press(0, kA);
  ASSERT_FALSE(player(1).alive);

  place(0, {24, 8 + 17});
  press(0, kB);
  EXPECT_EQ(game_.tally().vents, 0);
  place(0, {24, 8 + 16});
  press(0, kB);
  EXPECT_EQ(player(0).motion.position, (WorldPos{136, 8}));

  place(2, {32 + 21, 84});
  press(2, kA);
  EXPECT_EQ(state_.phase, Screen::kPlaying);
  place(2, {32 + 20, 84});
  press(2, kA);
  EXPECT_EQ(state_.phase, Screen::kVoting);
}

TEST_F(Rule, AKillTakesTheNearestAndThenTheFirstInTheList) {
  place(1, {31, 100});
  place(2, {20, 90});
  place(3, {30, 100});
  press(0, kA);
  ASSERT_EQ(state_.bodies.size(), 1);
  EXPECT_FALSE(player(2).alive);
}

TEST_F(Rule, ABodyCannotBeReportedOnTheTickItFalls) {
  place(1, {25, 100});
  place(2, {35, 100});
  game_.hold(2, kA);
  press(0, kA);
  EXPECT_EQ(state_.bodies.size(), 1);
  EXPECT_EQ(state_.phase, Screen::kPlaying);
}

TEST_F(Rule, EachPlayerHasOneCallOfTheButton) {
  call_meeting(1);
  EXPECT_EQ(state_.phase, Screen::kVoting);
  run(200 + 72);
  EXPECT_EQ(game_.scores()[3].votes_timed_out, 1);
  call_meeting(1);
  EXPECT_EQ(state_.phase, Screen::kPlaying);
  call_meeting(2);
  EXPECT_EQ(state_.phase, Screen::kVoting);
}

TEST_F(Rule, AnEjectionNeedsMoreThanSkipsAndSilenceTogether) {
  for (const int votes : {3, 4}) {
    call_meeting(votes);
    for (int slot = 0; slot < votes; ++slot) vote(slot, 5);
    vote(4, 6);
    while (state_.phase == Screen::kVoting) game_.step();
    EXPECT_EQ(state_.ejected, votes == 4 ? 5 : -1);
    run(72);
  }
  EXPECT_FALSE(player(5).alive);
}

TEST_F(Rule, VotesForALeaverPassToTheNextEntry) {
  call_meeting(1);
  vote(0, 2);
  vote(1, 4);
  player(5).cursor = 6;
  game_.leave(2);
  EXPECT_EQ(player(player(0).vote).slot, 3);
  EXPECT_EQ(player(player(1).vote).slot, 4);
  EXPECT_EQ(player(4).cursor, 5) << "still SKIP";
  EXPECT_EQ(state_.tasks_left(), 4 * 8);
}

TEST_F(Rule, ChatHasACooldownAndALimit) {
  game_.chat(1, "not in a meeting");
  call_meeting(1);
  game_.chat(1, " \xc3\xa9\t");
  game_.chat(1, std::string(400, 'a'));
  run(99);
  game_.chat(1, "too soon");
  run(1);
  game_.chat(1, "  in time ");
  ASSERT_EQ(state_.messages.size(), 2);
  EXPECT_EQ(state_.messages[0].text.size(), kMaxChatLength);
  EXPECT_EQ(state_.messages[1].text, "in time");
}

TEST_F(Rule, ASecondGameStartsAfresh) {
  const auto first_deal = player(1).tasks;
  for (int slot = 1; slot <= 4; ++slot) player(slot).alive = false;
  run(1);
  EXPECT_EQ(state_.outcome, Outcome::kImposters);
  EXPECT_EQ(game_.scores()[0].points, 100);
  run(360);
  EXPECT_EQ(std::pair(state_.phase, state_.tick), std::pair(Screen::kLobby, 0));
  deal();
  EXPECT_EQ(state_.phase, Screen::kPlaying);
  EXPECT_TRUE(player(1).alive);
  EXPECT_EQ(game_.scores()[0].points, 0);
  EXPECT_FALSE(std::ranges::equal(player(1).tasks, first_deal, {}, &Task::station, &Task::station));
}

TEST_F(Rule, AVariantMayKeepCooldownsThroughAButtonMeetingAndStopTheClock) {
  Config config = game_.config();
  config.rules.kill_cooldown_ticks = 500;
  config.rules.max_ticks = 100;
  config.rules.button_resets_cooldowns = config.rules.clock_runs_in_meetings = false;
  config.rules.outcome_on_time = Outcome::kCrew;
  game_ = Game(map_, config);
  deal();
  run(50);
  call_meeting(1);
  const int cooldown = player(0).kill_cooldown;
  while (state_.phase != Screen::kPlaying && !state_.outcome) game_.step();
  EXPECT_EQ(state_.clock, 51);
  EXPECT_EQ(player(0).kill_cooldown, cooldown);
  run(49);
  EXPECT_EQ(state_.outcome, Outcome::kCrew);
}

}  // namespace
}  // namespace crewpilot::among_them
