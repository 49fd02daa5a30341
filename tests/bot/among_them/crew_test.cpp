#include <gmock/gmock.h>

#include "nav/baking/bake.h"
#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

using test::as_crew;
using test::deck;
using test::Scrimmage;
using testing::Contains;

int tasks_done(Scrimmage& s) { return s.game().scores()[0].tasks; }

// Holds the bot at a task, from which it watches.
void start_working(Scrimmage& s) {
  ASSERT_TRUE(s.until([&] { return s.player(0).progress > 2; }, 200));
}

TEST(Crew, ProbesUntilItHasALockAndThenStandsStillWhereItShould) {
  std::vector<std::string> rows(20, "#" + std::string(18, '_') + "#");
  rows[0] = rows[19] = std::string(20, '#');
  rows[1][1] = 'T';
  rows[10][10] = 'H';
  MapSource source = test::draw_source(rows, 16);
  Rect{160, 160, 16, 16}.for_each([&](WorldPos p) { source.picture.at(p) = source.picture.at({100, 100}); });
  Scrimmage s({std::make_shared<const Map>(bake(source).value()), R"("showTaskArrows": false)"});
  EXPECT_EQ(s.bot().why().stage, "probe");
  ASSERT_TRUE(s.until([&] { return s.player(0).progress > 0; }, 1500));
  for (; s.player(0).progress > 0; s.step()) EXPECT_EQ(s.player(0).held, kA);
  EXPECT_EQ(s.state().outcome, Outcome::kCrew);
  s.step();
  EXPECT_TRUE(s.player(0).held.none());
}

TEST(Crew, WithNoMapOrTheWrongOneItKeepsMovingAndVoting) {
  for (const SharedMap& bot_map :
       {std::make_shared<const Map>(art_only(deck()->source.art)), test::petrel()}) {
    Scrimmage s({deck(), as_crew("[0]"), 0, bot_map});
    Rect roamed;
    for (int tick = 0; tick < 400; ++tick, s.step()) roamed = roamed.hull(Rect::around(s.at(0), 0));
    EXPECT_GT(std::min(roamed.w, roamed.h), 60);
    EXPECT_EQ(s.bot().status().warning.find("do not match the map \"Petrel\"") != std::string::npos,
              bot_map == test::petrel());
    s.call_meeting();
    EXPECT_EQ(s.await_vote(), kSkipVote);
  }
}

TEST(Crew, SticksToOneOfTwoEqualGoalsAndShowsTheirScores) {
  Scrimmage s(
      {test::draw_map({"T.........H.........T", "....................."}, 16), R"("tasksPerPlayer": 2)"});
  s.place(0, {168, 8});
  s.run(12);
  EXPECT_EQ(s.bot().why().stage, "task");
  EXPECT_EQ(s.bot().why().scores.size(), 2);
  int turns = 0;
  for (bool flipped = s.player(0).flipped; !s.state().outcome; s.step()) {
    turns += std::exchange(flipped, s.player(0).flipped) != s.player(0).flipped ? 1 : 0;
    ASSERT_LT(s.state().clock, 400);
  }
  EXPECT_EQ(turns, 1);
}

TEST(Crew, FinishesTheTaskInHandBeforeItReports) {
  Scrimmage s({deck(), as_crew("[0, 3]")});
  start_working(s);
  s.state().bodies.push_back({test::kYellow, s.at(0) + Offset{40, 10}});
  ASSERT_TRUE(s.until(Screen::kVoting, 150));
  EXPECT_EQ(tasks_done(s), 1);
  EXPECT_EQ(s.game().tally().reports, 1);
}

TEST(Crew, RivalTaskIsNeverSeenOnTheRadarOrOnScreen) {
  Scrimmage s({deck(), as_crew("[1]", R"("showTaskArrows": false, )")});
  EXPECT_TRUE(s.until([&] { return tasks_done(s) == 1; }, 500));
  EXPECT_THAT(s.stages, Contains("sweep"));

  // Every station has been ruled out, and yet there is work.
  s.run(300);
  s.player(0).tasks.push_back({0});
  EXPECT_TRUE(s.until([&] { return tasks_done(s) == 2; }, 1000));
  EXPECT_THAT(s.stages, Contains("patrol"));
}

TEST(Crew, RivalEveryGoalIsUnreachable) {
  // The bot's map has a door that the server's has not.
  Map walled = *deck();
  Rect{224, 0, 16, 192}.for_each([&](WorldPos p) { walled.source.walk.set(p, false); });
  Scrimmage s({std::make_shared<const Map>(walled), as_crew("[1]"), 0, deck()});
  int longest_rest = 0;
  WorldPos last;
  for (int tick = 0, rest = 0; tick < 1500; ++tick, s.step()) {
    rest = std::exchange(last, s.at(0)) == s.at(0) ? rest + 1 : 0;
    longest_rest = std::max(longest_rest, rest);
  }
  EXPECT_LT(longest_rest, 2 * kTicksPerSecond);
  EXPECT_THAT(s.stages, Contains("patrol"));
}

TEST(Crew, AStationThatNeverWorksDoesNotStarveTheOthers) {
  // On the server, the nearer station cannot be stood on.
  Map changed = *deck();
  changed.source.stations[0].area.grown(2).for_each([&](WorldPos p) { changed.source.walk.set(p, false); });
  Scrimmage s({std::make_shared<const Map>(changed), as_crew("[0, 3]"), 0, deck()});
  EXPECT_TRUE(s.until([&] { return tasks_done(s) == 1; }, 2500));
}

TEST(Crew, FindsAndWorksAStationSoLargeThatItsIconIsOffScreen) {
  MapSource source = deck()->source;
  source.stations[0].area = {32, 32, 24, 140};
  source.home = {44, 168};
  source.button = {200, 20, 4, 4};
  Scrimmage s({std::make_shared<const Map>(bake(source).value()), R"("slots": [{"tasks": [0]}])"});
  EXPECT_TRUE(s.until(Screen::kGameOver, 300));
}

TEST(Crew, GivesUpABodyThatCannotBeReported) {
  Scrimmage s({deck(), as_crew("[3]")});
  s.state().bodies.push_back({test::kYellow, {130, 70}});
  s.state().bodies[0].tick = INT_MAX;  // So that no press reports it.
  EXPECT_TRUE(s.until([&] { return tasks_done(s) == 1; }, 400));
  EXPECT_THAT(s.stages, Contains("report"));
}

TEST(Crew, GivesUpABodyThatCannotBeReportedThoughItLiesOnItsOwnStation) {
  Scrimmage s({deck(), as_crew("[0, 3]", R"("buttonCalls": 0, )")});
  s.state().bodies.push_back({test::kYellow, deck()->source.stations[0].area.center(), INT_MAX});
  EXPECT_TRUE(s.until([&] { return tasks_done(s) == 2; }, 700));
  EXPECT_THAT(s.stages, Contains("report"));
}

TEST(Crew, GoesOnWithItsTasksAsAGhost) {
  Scrimmage s({deck(), as_crew("[0, 1]")});
  start_working(s);
  s.place(1, s.at(0) + Offset{10, 0});
  s.press(1, kA);
  ASSERT_FALSE(s.player(0).alive);
  int lowest = 0;
  for (; tasks_done(s) < 2; s.step()) {
    lowest = std::max(lowest, s.at(0).y);
    ASSERT_LT(s.state().clock, 300);
  }
  EXPECT_LT(lowest, 60) << "it went through the wall, not by the door";
  EXPECT_EQ(s.bot().status().activity, "dead");
}

TEST(Crew, ReportsAKillThatItSawAndAccusesTheKiller) {
  for (const int latency : {0, 3}) {
    Scrimmage s({deck(), as_crew("[2]"), latency});
    start_working(s);
    s.place(1, {142, 110});
    s.place(2, {130, 110});
    s.run(2);
    s.press(1, kA);
    ASSERT_TRUE(s.until(Screen::kVoting, 150));
    EXPECT_EQ(s.await_vote(), 1);
    s.run(2 * kTicksPerSecond);
    EXPECT_EQ(s.state().messages.at(0).text, "saw orange kill yellow in West. orange sus");
  }
}

TEST(Crew, CallsAMeetingAboutAVentThatItSaw) {
  Scrimmage s({deck(), as_crew("[2]")});
  start_working(s);
  s.place(1, {168, 92});
  s.run(2);
  s.press(1, kB);
  ASSERT_TRUE(s.until(Screen::kVoting, 200));
  EXPECT_EQ(s.game().tally().button_calls, 1);
  EXPECT_EQ(s.await_vote(), 1);
}

TEST(Crew, ABodyThatComesIntoViewAndAPlayerWhoWalksOutOfItProveNothing) {
  Scrimmage s({deck(), as_crew("[3]")});
  s.state().bodies.push_back({test::kYellow, {330, 150}});
  s.place(3, {316, 150});
  s.place(4, {170, 90});  // By the vent, where the bot leaves them behind.
  ASSERT_TRUE(s.until(Screen::kVoting, 300));
  EXPECT_THAT(s.bot().beliefs().clues,
              testing::ElementsAre(testing::Field(&Clue::kind, Clue::Kind::kNearBody)));
  s.run(2 * kTicksPerSecond);
  EXPECT_THAT(s.state().messages.at(0).text, "saw light blue by the body. light blue sus");
  EXPECT_LT(s.bot().beliefs().guilt[test::kPink], 0.25);
}

TEST(Crew, OnlyLookingAndFindingNobodyEndsAContact) {
  Scrimmage s({deck(), as_crew("[2, 3]")});
  start_working(s);
  s.place(2, {130, 110});
  s.place(3, {150, 110});
  s.run(2);
  s.place(2, {});
  ASSERT_TRUE(s.until([&] { return s.at(0).x > 400; }, 300));
  EXPECT_FALSE(s.bot().beliefs().people[test::kYellow].contact);
  EXPECT_EQ(s.bot().beliefs().people[test::kLightBlue].contact.value().position, (WorldPos{150, 110}));
}

TEST(Crew, ClaimsOnlyARoomThatItWasIn) {
  for (const auto& [tasks, claim] : {std::pair{"[0]", "I was in West"}, {"[3]", "I was in East"}}) {
    Scrimmage s({deck(), as_crew(tasks)});
    start_working(s);
    s.call_meeting();
    s.await_vote();
    EXPECT_EQ(s.state().messages.at(0).text, claim);
    EXPECT_EQ(s.state().messages.size(), 1);
  }
}

TEST(Crew, NoWalkingButtonReachesTheMenu) {
  Scrimmage s({deck(), as_crew("[3]")});
  s.run(20);
  ASSERT_NE(s.player(0).held.direction(), Offset{});
  s.call_meeting();
  std::vector<Buttons> presses;
  for (Buttons before = s.player(0).held; s.player(0).vote == kNoVote; before = s.player(0).held) {
    s.step();
    if (s.player(0).held != before && !s.player(0).held.none()) presses.push_back(s.player(0).held);
  }
  EXPECT_THAT(presses, testing::ElementsAre(kLeft, kA));
}

TEST(Crew, NeverMissesAVote) {
  for (const auto& [timer, latency] : {std::pair{12, 0}, {30, 3}, {100, 8}, {6000, 20}}) {
    Scrimmage s({deck(), as_crew("[3]", fmt::format(R"("voteTimerTicks": {}, )", timer)), latency});
    s.run(60);
    s.call_meeting();
    EXPECT_EQ(s.await_vote(), kSkipVote) << timer;
    EXPECT_LT(timer - s.state().timer, BotSettings().vote_patience + 3 * latency + 1);
  }
}

TEST(Crew, VotesForWhoeverLiesAboutItButNotOnOneStrangersWord) {
  const std::pair<const char*, int> cases[] = {{"saw pink vent", kSkipVote},
                                               {"pink sus", kSkipVote},
                                               {"i did not see pink kill", kSkipVote},
                                               {"saw red vent. red sus", 1}};
  for (const auto& [message, vote] : cases) {
    Scrimmage s({deck(), as_crew("[3]")});
    s.call_meeting();
    s.game().chat(1, message);
    EXPECT_EQ(s.await_vote(), vote) << message;
  }
}

TEST(Crew, PressesTheButtonOnceBeforeTheKillsThatWouldWin) {
  Scrimmage s({deck(), as_crew("[0, 1, 2, 3]", R"("taskCompleteTicks": 20, )")});
  s.run(400);
  s.player(2).alive = s.player(3).alive = false;
  const auto finish_meeting = [&] {
    for (int slot = 1; slot < 5; ++slot) s.player(slot).vote = kSkipVote;
    return s.until(Screen::kPlaying, 300);
  };
  s.call_meeting();
  ASSERT_TRUE(finish_meeting());
  // A death by tick 400 bounds the cooldown, and one more kill is parity.
  EXPECT_FALSE(s.until(Screen::kVoting, 150));
  ASSERT_TRUE(s.until(Screen::kVoting, 200));
  EXPECT_EQ(s.player(0).button_calls_used, 1);
  ASSERT_TRUE(finish_meeting());
  s.stages.clear();
  s.run(500);
  EXPECT_THAT(s.stages, testing::Not(Contains("button")));
}

TEST(Crew, LeavesEachTaskOnTheTickThatItCompletesThoughItsButtonsAreLate) {
  Scrimmage s({test::petrel(), R"("tasksPerPlayer": 8, "taskCompleteTicks": 50)", 3});
  int prompt = 0;
  int worked = 0;
  for (int done = 0; !s.state().outcome; s.step()) {
    worked += s.player(0).progress > 0 ? 1 : 0;
    if (std::exchange(done, tasks_done(s)) == tasks_done(s)) continue;
    s.step();
    prompt += s.player(0).held.direction() != Offset{} ? 1 : 0;
  }
  EXPECT_GE(prompt, 5) << "it times the first task, and goes nowhere after the last";
  EXPECT_EQ(worked, 8 * 49) << "no task was left too soon";
}

TEST(Crew, SaysWhenTheNextTickCouldEndTheGame) {
  Scrimmage s({deck(), R"("slots": [{"tasks": [0, 1, 2, 3]}])"});
  EXPECT_FALSE(s.bot().status().game_may_end);
  ASSERT_TRUE(s.until([&] { return tasks_done(s) == 3; }, 1000));
  EXPECT_TRUE(s.bot().status().game_may_end);
}

}  // namespace
}  // namespace crewpilot::among_them
