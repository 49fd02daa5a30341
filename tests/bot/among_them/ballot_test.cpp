// Every vote is one that the policy chose, and lands in time, whatever the delay.
#include <gmock/gmock.h>

#include "tests/bench/verdicts/referee.h"
#include "tests/bot/among_them/deck.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

using test::as_crew;
using test::as_imposter;
using test::deck;
using test::Scrimmage;

// The meeting opens on each tick in turn, until the bot has had time to do what it was pressing A for.
TEST(Ballot, APressThatIsOnItsWayWhenAMeetingOpensVotesAgainstNobody) {
  const struct {
    std::string_view press;
    std::string config;
    std::function<void(Scrimmage&)> set_scene;
  } cases[] = {
      {"a task", as_crew("[0]", R"("roleRevealTicks": 0, )"), [](Scrimmage&) {}},
      {"a report", as_crew("[3]"),
       [](Scrimmage& s) {
         s.state().bodies.push_back({test::kYellow, s.at(0) + Offset{30, 34}});
       }},
      {"a kill", as_imposter(R"("killCooldownTicks": 5, )"),
       [](Scrimmage& s) {
         s.place(2, s.at(0) + Offset{30, 34});
       }},
  };
  for (const auto& c : cases) {
    for (const auto& [latency, jitter] : {std::pair{1, 0}, {4, 0}, {2, 4}}) {
      for (int wait = 0; wait < 50; ++wait) {
        Scrimmage s({.map = deck(), .config = c.config, .latency = latency, .jitter = jitter});
        c.set_scene(s);
        if (!s.until(Screen::kVoting, wait)) s.call_meeting();
        s.run(25);
        ASSERT_LT(s.player(0).vote, 0)
            << c.press << ", delay " << latency << "+" << jitter << ", tick " << wait;
      }
    }
  }
}

TEST(Ballot, CrewGoFromTaskToTaskWithNoFreshPressOfA) {
  Scrimmage s({deck(), as_crew("[0, 2]"), 3});
  s.run(4);
  for (; s.game().scores()[0].tasks < 2; s.step()) {
    ASSERT_TRUE(s.player(0).held.any_of(kA));
    ASSERT_LT(s.state().clock, 400);
  }
}

TEST(Ballot, CrewWhoReachABodyTogetherEachHaveTheirOwnTickToPressOn) {
  constexpr int kLatency = 3;
  std::vector<int> reported_at;
  for (const Color own : {test::kRed, test::kLime}) {
    Scrimmage s({deck(),
                 fmt::format(R"("minPlayers": 5, "slots": [{{"role": "crew", "color": "{}", "tasks": [2]}}])",
                             kColorNames[own]),
                 kLatency});
    ASSERT_TRUE(s.until([&] { return s.player(0).progress > 60; }, 300));
    s.place(3, s.at(0) + Offset{24, 0});
    s.state().bodies.push_back({test::kYellow, s.at(0) + Offset{12, 14}});
    ASSERT_TRUE(s.until(Screen::kVoting, 200));
    reported_at.push_back(s.state().clock);
  }
  EXPECT_GT(magnitude(reported_at[1] - reported_at[0]), kLatency);
}

TEST(Ballot, LandsOnTheChosenPlayerWithinAShortTimerAndAtLongDelays) {
  const struct {
    int timer, latency, jitter;
  } cases[] = {{24, 0, 0}, {48, 3, 0}, {72, 3, 3}, {96, 6, 6}, {240, 30, 0}, {480, 40, 5}, {6000, 100, 0}};
  for (const auto& c : cases) {
    for (int walk = 0; walk < 12; ++walk) {
      SCOPED_TRACE(fmt::format("timer {}, delay {}+{}, tick {}", c.timer, c.latency, c.jitter, walk));
      Scrimmage s({.map = deck(),
                   .config = as_crew("[3, 1]", fmt::format(R"("voteTimerTicks": {}, )", c.timer)),
                   .latency = c.latency,
                   .jitter = c.jitter});
      s.run(60 + 2 * c.latency + 3 * walk);
      s.call_meeting();
      s.game().chat(3, "saw red vent");  // It knows that to be a lie.
      EXPECT_EQ(s.await_vote(), 3);
    }
  }
}

TEST(Ballot, SkipsRatherThanMissesWhenTheTimerIsTooShortForMore) {
  for (int walk = 0; walk < 20; ++walk) {
    Scrimmage s(
        {.map = deck(), .config = as_crew("[3]", R"("voteTimerTicks": 30, )"), .latency = 3, .jitter = 3});
    s.run(60 + 3 * walk);
    s.call_meeting();
    s.game().chat(3, "saw red vent");
    EXPECT_THAT(s.await_vote(), testing::AnyOf(3, kSkipVote)) << walk;
  }
}

TEST(Ballot, WholeGamesWithDelayHaveNoVoteThatNobodyChose) {
  REQUIRE_GAME_DATA();
  const struct {
    const char* config;
    selfplay::LinkSettings link;
    int seed;
  } cases[] = {{"{}", {3}, 10},
               {R"({"killCooldownTicks": 200})", {1}, 1},
               {R"({"killCooldownTicks": 200})", {4, 3}, 2}};
  int ballots = 0;
  for (const auto& c : cases) {
    const test::Verdicts verdicts =
        test::referee({test::skeld(), load_config(c.config).value(), c.link}, c.seed);
    ballots += verdicts.ballots;
    EXPECT_EQ(verdicts.unchosen_votes + verdicts.missed, 0) << c.seed;
  }
  EXPECT_GT(ballots, 10);
}

}  // namespace
}  // namespace crewpilot::among_them
