// How the account of a game names its ending.
#include <gtest/gtest.h>

#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

TEST(Account, AWinningKillOnTheTickOfAMeetingEndsTheGameByKills) {
  test::Scrimmage s({.map = test::deck(),
                     .config = test::as_crew("[2]", R"("voteTimerTicks": 30, )"),
                     .is_crewrift = true});
  s.player(0).alive = s.player(3).alive = false;
  s.place(1, {300, 110});
  s.place(2, {310, 110});
  s.place(4, s.game().map().button.center());
  s.order(1, kA);
  s.order(4, kA);
  ASSERT_TRUE(s.until(Screen::kGameOver, 1000));
  s.step();
  EXPECT_EQ(s.account().meetings.size(), 1U);
  EXPECT_EQ(s.account().ending, ending::kKills);
}

}  // namespace
}  // namespace crewpilot::among_them
