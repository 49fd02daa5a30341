#include "bot/among_them/deduction/endgame.h"

#include <gtest/gtest.h>

namespace crewpilot::among_them {
namespace {

TEST(Endgame, TheClockEndsAGameOnlyAtItsLimit) {
  const struct {
    int max_ticks, clock;
    bool may_end;
  } cases[] = {{0, 1, false},    {0, 500, false},  {500, 400, false},
               {500, 499, true}, {500, 500, true}, {500, 600, false}};
  for (const auto& c : cases) {
    Beliefs beliefs;
    beliefs.clock = c.clock;
    Rules assumed;
    assumed.max_ticks = c.max_ticks;
    EXPECT_EQ(game_may_end(beliefs, {.screen = Screen::kPlaying}, assumed), c.may_end)
        << c.clock << " of " << c.max_ticks;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
