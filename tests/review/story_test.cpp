#include "review/export/story.h"

#include <gmock/gmock.h>
#include <set>

#include "record/memory_track.h"
#include "review/among_them/presentation.h"
#include "review/colors.h"
#include "review/crewrift/presentation.h"
#include "review/persephone/presentation.h"
#include "tests/support/logs.h"

namespace crewpilot::review {
namespace {

TEST(StageColors, NoTwoStagesLookAlike) {
  for (const Presentation* game :
       {&among_them::presentation(), &crewrift::presentation(), &persephone::presentation()}) {
    std::vector<record::Decision> decisions;
    decisions.reserve(game->stages.size());
    for (const auto& [stage, color] : game->stages) decisions.push_back({0, std::string(stage)});
    for (const char* stage : {"wait", "escort", "evade", "home", "probe", "a user's own"})
      decisions.push_back({0, stage});
    const StageColors colors(*game, decisions);
    for (const record::Decision& one : decisions) {
      for (const record::Decision& other : decisions) {
        const Rgb a = colors.of(one.stage), b = colors.of(other.stage);
        const int gap = std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
        EXPECT_EQ(gap >= 75, &one != &other) << one.stage << " and " << other.stage;
      }
    }
  }
}

TEST(Story, TellsTheGamesSeedFromTheBots) {
  const auto story = [](const std::string& match) {
    record::MemoryTrack track({.build = "1", .seed = 99, .match = match});
    track.add({});
    return story_of(track, {}, {0, 0});
  };
  EXPECT_THAT(story("seed 7 of run 0a"), testing::HasSubstr("The game's seed was 7, and the bot's 99."));
  EXPECT_THAT(story(""), testing::HasSubstr("The bot's seed was 99; the log does not have the game's."));
}

TEST(Story, NamesWhoCalledEachMeeting) {
  int meetings = 0;
  for (const std::uint64_t seed : {1, 2}) {
    const test::RecordedGame game = test::record_game(seed);
    record::Track& track = *game.seat_logs[0].track;
    const std::string page = story_of(track, among_them::presentation(), {0, track.frames() - 1});
    EXPECT_THAT(page, testing::Not(testing::HasSubstr("No frame shows")));
    for (const record::Event& event : track.events()) {
      if (event.kind != "call") continue;
      ++meetings;
      EXPECT_THAT(page, testing::HasSubstr("<b>" + event.who +
                                           (event.whom.empty() ? " calls" : " reports " + event.whom)));
      // The caller's own log must show the press.
      std::set<std::string> pressing;
      for (const SeatLog& log : game.seat_logs) {
        const record::Tick& before = *log.track->at(event.frame - 1);
        if (before.buttons.any_of(kA)) pressing.insert(before.mind.self);
      }
      EXPECT_THAT(pressing, testing::Contains(event.who));
    }
  }
  EXPECT_GT(meetings, 0);
}

TEST(Story, SaysWhyTheGameEnded) {
  const Presentation& among = among_them::presentation();
  const Presentation& rift = crewrift::presentation();
  const Presentation& escape = persephone::presentation();
  const record::Event red_is_out{1, "ejection", "red"}, red_did_it{1, "role", "red", {}, {}, "imposter"};
  const record::Event qualified{1, "qualified"};
  const struct {
    const Presentation& game;
    const char* outcome;
    int tasks_left;
    std::vector<record::Event> events;
    const char* why;
  } cases[] = {
      {among, "crew", 9, {red_is_out, red_did_it}, "Every imposter was ejected: red."},
      {among, "crew", 1, {red_did_it}, "finished its tasks"},
      {among, "crew", 9, {}, "The last imposter left"},
      {among, "draw", 9, {}, "Time ran out with 9 tasks left."},
      {among, "imposters", 9, {red_is_out}, "Once red was ejected, the living crew"},
      {among, "imposters", 9, {red_is_out, {1, "round"}}, "The living crew no longer"},
      {among, "imposters", 9, {{1, "kill", "red", "lime"}}, "Once red killed lime,"},
      {rift, "crew", 9, {}, "Time ran out with 9 tasks left."},
      {rift, "crew", 1, {{1, "time_up"}}, "Time ran out with 1 task left."},
      {rift, "draw", 9, {}, "did not connect"},
      {escape, "draw", 0, {}, "Neither key pair"},
      {escape, "shades", 0, {qualified}, "Only the Shades"},
      {escape,
       "nymphs",
       0,
       {qualified, qualified},
       "Both key pairs swapped roles, and Hades and Persephone ended in different"},
      {escape, "shades", 0, {}, "Either the other pair did not"},
  };
  for (const auto& c : cases) {
    record::MemoryTrack track({});
    track.add({{.mind = {.tasks_left = c.tasks_left}}});
    record::Entry last{{.number = 1}, c.events};
    last.events.push_back({.frame = 1, .kind = "game_over", .text = c.outcome});
    track.add(last);
    const std::string page = story_of(track, c.game, {0, 1});
    EXPECT_NE(page.find(c.why), std::string::npos) << c.why;
  }
}

}  // namespace
}  // namespace crewpilot::review
