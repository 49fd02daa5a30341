// Beliefs and forecasts under another roster, viewport or rules, from observations made by hand.
#include <gmock/gmock.h>

#include "bot/among_them/reckoning.h"
#include "bot/among_them/tactics/speaker.h"
#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

Observation meeting_of_five(bool has_death) {
  return {.screen = Screen::kVoting,
          .role = Role::kCrew,
          .self = 0,
          .vote = {.seats = {{0}, {1}, {2}, {3}, {4, !has_death}}}};
}

TEST(Variant, AMeetingResetsCooldownsAndRunsTheClockOnlyIfTheRulesSaySo) {
  const struct {
    bool is_usual, has_death;
    int since_reset, clock;
  } cases[] = {{true, false, 1, 16}, {false, false, 11, 11}, {false, true, 1, 11}};
  for (const auto& c : cases) {
    const Rules rules{.button_resets_cooldowns = c.is_usual, .clock_runs_in_meetings = c.is_usual};
    Beliefs beliefs;
    const auto show = [&](const Observation& seen, int frames) {
      while (frames-- > 0) beliefs.update(seen, *test::deck(), rules);
    };
    show({.screen = Screen::kPlaying}, 10);
    show(meeting_of_five(c.has_death), 5);
    show({.screen = Screen::kPlaying}, 1);
    EXPECT_EQ(beliefs.ticks_since_reset(), c.since_reset);
    EXPECT_EQ(beliefs.clock, c.clock);
  }
}

TEST(Variant, CrewWhoWinOnTimeFinishWithTheClock) {
  Beliefs beliefs;
  beliefs.clock = 9900;
  EXPECT_FALSE(reckon(beliefs, {}).clock_allows_meeting);
  const WinForecast forecast = reckon(beliefs, {.assumed = {.outcome_on_time = Outcome::kCrew}});
  EXPECT_TRUE(forecast.clock_allows_meeting);
  EXPECT_EQ(forecast.ticks_to_finish, 100);
}

TEST(Variant, ChatIsReadAndWrittenWithTheRostersNames) {
  Roster roster = kRoster;
  roster.names[2] = "maroon";
  Observation seen = meeting_of_five(false);
  seen.roster = &roster;
  seen.vote.chat = {{1, "maroon sus"}};
  Beliefs beliefs;
  beliefs.update(seen, *test::deck(), {});
  EXPECT_EQ(beliefs.meeting->accused[2], 1);
  beliefs.clues.push_back({Clue::Kind::kVent, 2});
  EXPECT_THAT(crew_lines(beliefs, test::deck()->source)[0], testing::EndsWith("maroon sus"));
}

TEST(Variant, TheViewportDecidesWhatWasLookedAt) {
  PlayView view{.position = WorldPos{130, 100}, .exact = true};
  const Sight& sight = test::deck()->scenery.sight();
  EXPECT_FALSE(looked_at(view, sight, {67, 100}));
  view.viewport = {.view = {-64, -64, 128, 128}, .sprite = {-9, -13, 18, 18}};
  EXPECT_TRUE(looked_at(view, sight, {67, 100}));
}

}  // namespace
}  // namespace crewpilot::among_them
