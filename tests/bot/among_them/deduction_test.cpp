// From evidence to probabilities, and the arithmetic of a game.
#include <gmock/gmock.h>

#include <numeric>

#include "bot/among_them/reckoning.h"
#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

using test::as_crew;
using test::deck;
using test::Scrimmage;
using enum EvidenceKind;

// Colours 0 to 7, of which the bot is 0.
constexpr Lineup kEight{.seated = 255, .living = 255, .crew = only(0), .imposters = 2};

TEST(ImposterPosterior, WithNoEvidenceAllTheOthersAreAlike) {
  const ByColor chances = ImposterPosterior().solve(kEight, Weights::fitted());
  EXPECT_EQ(chances[0], 0);
  for (Color color = 1; color < 8; ++color) EXPECT_NEAR(chances[color], 2.0 / 7, 0.005);
}

TEST(ImposterPosterior, ProofAgainstOneLeavesOneImposterAmongTheRest) {
  ImposterPosterior posterior;
  posterior.note(kSawKill, 3);
  const ByColor chances = posterior.solve(kEight, Weights::fitted());
  EXPECT_GT(chances[3], 0.99);
  EXPECT_NEAR(chances[4], 1.0 / 6, 0.01);
}

TEST(ImposterPosterior, AGameThatGoesOnHasALivingImposter) {
  ImposterPosterior posterior;
  posterior.note(kSawVent, 1);
  posterior.note(kSawVent, 2);
  Lineup lineup = kEight;
  lineup.living &= ~(only(1) | only(2));
  const ByColor chances = posterior.solve(lineup, Weights::fitted());
  EXPECT_GE(std::accumulate(chances.begin() + 3, chances.end(), 0.0), 1.0);
}

TEST(ImposterPosterior, AStrangersWordWeighsLittleUntilTheStrangerIsCleared) {
  ImposterPosterior posterior;
  for (int again = 0; again < 5; ++again) posterior.hear(kWitness, 1, 2);
  const double on_trust = posterior.solve(kEight, Weights::fitted())[2];
  EXPECT_LT(on_trust, 0.45);
  posterior.note(kDidTask, 1, 3);
  EXPECT_GT(posterior.solve(kEight, Weights::fitted())[2], on_trust + 0.1);
  EXPECT_NEAR(posterior.without_hearsay().solve(kEight, Weights::fitted())[2], 1.0 / 3, 0.01);
}

TEST(ImposterPosterior, TwoDeathsInARoundPointAtTwoKillers) {
  ImposterPosterior posterior;
  Lineup lineup = kEight;
  for (Color victim = 6; victim < 8; ++victim) {
    posterior.add({victim, 0, {0, 1, 1, 0.01, 0.01, 0.01}});
    lineup.crew |= only(victim);
    lineup.living &= ~only(victim);
  }
  EXPECT_GT(posterior.solve(lineup, Weights::fitted())[1], 0.8);
}

TEST(WinForecast, KnowsWhenTheNextKillsOrAWrongEjectionLose) {
  const struct {
    int dead;
    bool next_kills_win, wrong_ejection_loses;
    int ticks_to_parity;
  } cases[] = {{0, false, false, 1700}, {1, false, false, 1700}, {2, true, false, 800}, {3, true, true, 800}};
  for (const auto& c : cases) {
    Beliefs beliefs;
    beliefs.role = Role::kCrew;
    beliefs.lineup = kEight;
    beliefs.lineup.living >>= c.dead;
    beliefs.dead_at_meeting = c.dead;
    beliefs.cooldown = 1000;
    beliefs.round_ticks = 100;
    const WinForecast odds = reckon(beliefs, {});
    EXPECT_EQ(odds.next_kills_win(), c.next_kills_win) << c.dead;
    EXPECT_EQ(odds.wrong_ejection_loses(), c.wrong_ejection_loses) << c.dead;
    EXPECT_EQ(odds.ticks_to_parity, c.ticks_to_parity) << c.dead;
  }
}

TEST(WinForecast, AMeetingThatSomeoneIgnoredLeavesNoTimeForAnother) {
  Beliefs beliefs;
  beliefs.tasks_left = beliefs.tasks_done = 24;
  beliefs.play_ticks = 700;
  for (const int meeting : {200, 6000}) {
    beliefs.longest_meeting = meeting;
    beliefs.clock = beliefs.play_ticks + meeting;
    EXPECT_EQ(reckon(beliefs, {}).clock_allows_meeting, meeting == 200);
  }
}

// The bot works station 2 for a long time, with a view of the west room.
Scrimmage::Setup watching() { return {deck(), as_crew("[2]", R"("taskCompleteTicks": 2000, )")}; }

TEST(Deduction, SomeoneWhoWasInSightAllAlongDidNotKill) {
  Scrimmage s(watching());
  s.place(3, {130, 110});
  s.place(2, {120, 100});
  s.run(60);
  s.place(2, {});
  s.run(100);
  s.player(2).alive = false;
  s.call_meeting();
  const ByColor& guilt = s.bot().beliefs().guilt;
  EXPECT_LT(guilt[test::kLightBlue], 0.03);
  EXPECT_GT(guilt[test::kOrange], 0.3);
  s.await_vote();
  EXPECT_EQ(s.state().messages.at(0).text, "light blue looks clear");
}

TEST(Deduction, AStandThatMakesTheCounterFallClearsAndOneThatDoesNotAccuses) {
  for (const bool is_real : {true, false}) {
    Scrimmage s({deck(), as_crew("[2]", R"("taskCompleteTicks": 300, )")});
    const WorldPos station = deck()->source.stations[2].area.center();
    for (int step = 10; step >= 0; --step, s.step()) s.place(3, station - Offset{step, 0});
    s.run(298);
    s.player(3).tasks[0].done = is_real;
    s.run(2);
    s.place(3, station - Offset{1, 0});
    s.step();
    EXPECT_THAT(s.bot().beliefs().guilt[test::kLightBlue],
                is_real ? testing::Matcher<double>(testing::Lt(0.1)) : testing::Gt(0.45));  // From 0.25.
  }
}

TEST(Deduction, OneFallOfTheCounterClearsNeitherOfTwoWhoStandTogether) {
  Scrimmage s({deck(), as_crew("[2]", R"("taskCompleteTicks": 300, )")});
  const WorldPos station = deck()->source.stations[2].area.center();
  for (int step = 10; step >= 0; --step, s.step()) {
    s.place(3, station - Offset{step + 6, 6});
    s.place(1, station + Offset{step + 7, -6});
  }
  s.run(298);
  s.player(3).tasks[0].done = true;
  s.run(2);
  s.place(1, s.at(1) + Offset{1, 0});
  s.step();
  EXPECT_FALSE(s.bot().beliefs().posterior.has(kDidTask, test::kOrange));
  EXPECT_NEAR(s.bot().beliefs().guilt[test::kOrange], 0.25, 0.05);
}

}  // namespace
}  // namespace crewpilot::among_them
