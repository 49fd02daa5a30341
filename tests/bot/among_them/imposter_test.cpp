#include <gmock/gmock.h>
#include <cmath>

#include "tests/bot/among_them/deck.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

using test::as_imposter;
using test::deck;
using test::Scrimmage;

constexpr const char* kReady = R"("killCooldownTicks": 5, )";

// It shows the bot that this crew gives no reasons.
void hold_silent_meeting(Scrimmage& s) {
  s.call_meeting();
  for (int slot = 1; slot < std::ssize(s.state().players); ++slot) {
    if (s.player(slot).alive) s.player(slot).vote = kSkipVote;
  }
  ASSERT_TRUE(s.until(Screen::kPlaying, 400));
  for (int slot = 1; slot < std::ssize(s.state().players); ++slot) s.place(slot, {});
}

TEST(Imposter, FakesTasksWhileItCannotKill) {
  Scrimmage s({deck(), as_imposter("")});
  int at_stations = 0;
  for (int tick = 0; tick < 600; ++tick, s.step()) {
    for (const Place& station : deck()->source.stations)
      at_stations += station.area.contains(s.at(0)) ? 1 : 0;
    EXPECT_FALSE(s.player(0).held.any_of(kA));
  }
  EXPECT_GT(at_stations, 3 * 72);
}

TEST(Imposter, KillsALoneCrewmateAndFleesThroughAVentWithoutReporting) {
  for (const int latency : {0, 4}) {
    Scrimmage s({deck(), as_imposter(R"("killCooldownTicks": 200, )"), latency});
    s.place(2, {100, 120});
    s.place(1, {90, 110});  // Its partner is no witness.
    ASSERT_TRUE(s.until([&] { return !s.player(2).alive; }, 900));
    EXPECT_TRUE(s.until([&] { return s.game().tally().vents == 1; }, 80));
    s.run(60);
    EXPECT_EQ(s.game().tally().vents, 1);
    EXPECT_EQ(s.state().phase, Screen::kPlaying);
  }
}

TEST(Imposter, RivalFindsOnlyACrowdThatNeverSplitsUp) {
  Scrimmage s({deck(), as_imposter(kReady)});
  s.place(2, {100, 120});
  s.place(3, {114, 120});
  s.place(4, {430, 140});
  ASSERT_TRUE(s.until([&] { return s.game().tally().kills > 0; }, 700));
  EXPECT_FALSE(s.player(4).alive);
  EXPECT_GT(s.state().clock, 240);
}

TEST(Imposter, ApproachesOnAnOldSightingButStrikesOnlyOnANewOne) {
  Scrimmage s({deck(), as_imposter(kReady)});
  s.place(0, {190, 40});
  s.place(2, {140, 40});
  s.until([&] { return s.bot().why().stage == "stalk"; }, 20);
  s.place(0, {250, 40});  // Now the wall hides them.
  s.place(2, {});
  for (int tick = 0; tick < 40; ++tick) {
    s.step();
    EXPECT_EQ(s.bot().why().stage, "stalk");
    EXPECT_FALSE(s.player(0).held.any_of(kA));
  }
}

TEST(Imposter, LearnsWhoCannotBeKilledWhenThereWasNoRoleReveal) {
  Scrimmage s({deck(), as_imposter(std::string(kReady) + R"("roleRevealTicks": 0, )")});
  s.place(1, {130, 100});
  s.place(2, {430, 140});
  EXPECT_TRUE(s.until([&] { return !s.player(2).alive; }, 500));
}

TEST(Imposter, JoinsAVoteAgainstCrewButNeverAgainstItsPartner) {
  for (const auto& [message, vote] : {std::pair{"saw pink vent", 4}, {"saw orange vent", kSkipVote}}) {
    Scrimmage s({deck(), as_imposter("")});
    s.call_meeting();
    s.game().chat(2, message);
    EXPECT_EQ(s.await_vote(), vote);
  }
}

TEST(Imposter, OpensTheVoteAtASilentTableButNotAgainstTheCaller) {
  Scrimmage s({deck(), as_imposter(R"("voteTimerTicks": 1000, )")});
  s.call_meeting();
  EXPECT_THAT(s.await_vote(), testing::AllOf(testing::Gt(1), testing::Lt(6)));
  EXPECT_GT(s.state().timer, 1000 - BotSettings().listen_ticks);
}

TEST(Imposter, DoesNotCountOnAPartnerThatItCannotSee) {
  Scrimmage s({deck(), as_imposter(kReady)});
  s.player(5).alive = false;  // So two kills would win.
  hold_silent_meeting(s);
  s.place(2, {100, 120});
  s.place(3, {114, 120});
  s.run(100);
  EXPECT_EQ(s.game().tally().kills, 0);
}

TEST(Imposter, VotesAsItsPartnerDid) {
  for (const int partners : {5, kSkipVote}) {
    Scrimmage s({deck(), as_imposter("")});
    s.call_meeting();
    s.game().chat(2, "saw pink vent");
    s.player(1).vote = partners;
    EXPECT_EQ(s.await_vote(), partners);
  }
}

TEST(Imposter, KeepsItsDistanceButIsBesideItsVictimWhenTheCooldownEnds) {
  Scrimmage s({deck(), as_imposter("")});
  const int cooldown = s.game().config().rules.kill_cooldown_ticks;
  hold_silent_meeting(s);
  const int began = s.state().clock;
  s.place(2, {150, 120});
  s.run(cooldown - 100);
  EXPECT_THAT(std::sqrt(length_squared(s.at(0) - s.at(2))), testing::DoubleNear(BotSettings().follow_gap, 7));
  ASSERT_TRUE(s.until([&] { return !s.player(2).alive; }, 400));
  EXPECT_NEAR(s.state().clock - began, cooldown + 1, 1);
  EXPECT_NEAR(s.bot().beliefs().cooldown.value_or(0), cooldown + 1, 1);
}

TEST(Imposter, KeepsOffTheHeelsOfAWalkingVictim) {
  Scrimmage s({deck(), as_imposter("")});
  hold_silent_meeting(s);
  s.place(0, {40, 150});
  s.place(2, {80, 150});
  for (int tick = 0; tick < 110; ++tick) {
    s.press(2, kRight);
    EXPECT_FALSE(in_range(s.at(0), s.at(2), 16)) << tick;
  }
  EXPECT_TRUE(in_range(s.at(0), s.at(2), 60));
}

TEST(Imposter, KillsBeforeAWitnessOnlyWhenThatWins) {
  for (const int crew : {3, 5}) {
    Scrimmage s(
        {deck(),
         fmt::format(
             R"({}"imposterCount": 2, "slots": [{{"role": "imposter"}}, {{"role": "imposter"}}, {{}}, {{}}, {{}}{}])",
             kReady, crew == 5 ? ", {}, {}" : "")});
    s.call_meeting();  // It counts the seats there.
    for (int slot = 1; slot < crew + 2; ++slot) s.player(slot).vote = kSkipVote;
    ASSERT_TRUE(s.until(Screen::kPlaying, 400));
    for (int slot = 1; slot < crew + 2; ++slot) s.place(slot, {});
    s.place(2, {100, 120});
    s.place(3, {114, 120});
    EXPECT_EQ(s.until(Screen::kGameOver, 100), crew == 3);
    EXPECT_EQ(s.game().tally().kills, crew == 3 ? 1 : 0);
  }
}

TEST(Imposter, ReportsItsOwnKillWhenACrewThatDoesNotWatchIsAboutToFinish) {
  Scrimmage s({deck(), as_imposter(R"("killCooldownTicks": 200, )")});
  hold_silent_meeting(s);
  s.place(2, {150, 120});
  for (int slot = 2; slot < 7; ++slot, s.run(20))
    s.player(slot).tasks[0].done = s.player(slot).tasks[1].done = true;
  ASSERT_TRUE(s.until(Screen::kVoting, 500));
  EXPECT_EQ(s.game().tally().reports, 1);
  EXPECT_GT(s.state().clock, 200 + BotSettings{}.partner_grace);
}

TEST(Imposter, ReportsItsFirstKillOnlyWhereNoScreenNamesTheCaller) {
  for (const bool is_crewrift : {false, true}) {
    Scrimmage s(
        {.map = deck(), .config = as_imposter(R"("killCooldownTicks": 200, )"), .is_crewrift = is_crewrift});
    s.place(2, {150, 120});
    for (int slot = 2; slot < 7; ++slot, s.run(20)) s.player(slot).tasks[0].done = true;
    for (int slot = 3; slot < 7; ++slot) s.player(slot).tasks[1].done = true;
    s.run(400);
    EXPECT_GT(s.game().tally().kills, 0);
    EXPECT_EQ(s.game().tally().reports, is_crewrift ? 0 : 1);
  }
}

TEST(Imposter, VentsOnFromBeyondTheSkeldsHull) {
  REQUIRE_GAME_DATA();
  Scrimmage s({test::skeld(), as_imposter("")});
  s.place(0, test::skeld()->source.vents[10].area.center());
  EXPECT_TRUE(s.until([&] { return test::skeld()->floor.at(s.at(0)); }, 10));
}

TEST(Bot, RivalImposterInOneGameAndCrewInTheNextOnOneConnection) {
  Scrimmage s({test::petrel(),
               R"("minPlayers": 5, "roleRevealTicks": 0, "tasksPerPlayer": 2, "maxTicks": 700, "seed": 1)"});
  std::string roles;
  for (int game = 1; game <= 12; ++game) {
    const bool is_crew = s.player(0).role == Role::kCrew;
    roles += is_crew ? 'c' : 'i';
    EXPECT_EQ(s.bot().beliefs().role, s.player(0).role);
    EXPECT_TRUE(s.bot().beliefs().clues.empty() && s.bot().beliefs().alive);
    s.player(0).alive = game % 3 != 0;
    ASSERT_TRUE(s.until(Screen::kGameOver, 800));
    EXPECT_EQ(s.game().scores()[0].tasks, is_crew ? 2 : 0);
    EXPECT_EQ(s.bot().status().games_finished, game);
    ASSERT_TRUE(s.until(Screen::kPlaying, 20));
  }
  EXPECT_THAT(roles, testing::AllOf(testing::HasSubstr("ic"), testing::HasSubstr("ci")));
}

}  // namespace
}  // namespace crewpilot::among_them
