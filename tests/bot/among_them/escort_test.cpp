#include <gmock/gmock.h>

#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

using test::deck;
using test::Scrimmage;
using testing::Contains;
using testing::Not;

constexpr int kCooldownGuess = 540;

// The bot has no task, and four of the five others are crew, so nobody is trusted unless something is known.
Scrimmage idle_crewmate() {
  return Scrimmage({deck(), R"("imposterCount": 1, "slots": [{"role": "crew", "tasks": []},
      {"role": "imposter"}, {}, {}, {}])"});
}

void hold_meeting(Scrimmage& s, const std::string& message) {
  s.call_meeting();
  s.game().chat(3, message);
  for (int slot = 1; slot < 5; ++slot) s.player(slot).vote = kSkipVote;
  ASSERT_TRUE(s.until(Screen::kPlaying, 300));
  for (int slot = 1; slot < 5; ++slot) s.place(slot, {0, 0});
}

TEST(Escort, EscortsATrustedPlayerWhileKillsMayBeReady) {
  Scrimmage s = idle_crewmate();
  hold_meeting(s, "yellow looks clear");
  s.run(kCooldownGuess - 60);
  s.place(0, {60, 150});
  s.place(2, {90, 150});
  s.run(20);
  for (int tick = 0; tick < 120; ++tick) {
    s.place(2, s.at(2) + Offset{2, 0});
    s.step();
  }
  EXPECT_GT(s.at(2).x, 300);
  EXPECT_LT(chebyshev(s.at(2) - s.at(0)), 30);
  EXPECT_EQ(s.bot().why().stage, "escort");
}

TEST(Escort, RunsFromAStrangerOnlyOnceKillsMayBeReady) {
  for (const int wait : {0, kCooldownGuess - 60}) {
    Scrimmage s = idle_crewmate();
    s.run(wait);
    s.place(0, {100, 150});
    s.run(20);
    s.place(0, {100, 150});
    s.place(1, {45, 150});
    s.stages.clear();
    int nearest = INT_MAX;
    for (int tick = 0; tick < 50; ++tick) {
      const Offset gap = s.at(0) - s.at(1);
      s.place(1, s.at(1) + Offset{sign(gap.x), sign(gap.y)} * 2);
      s.step();
      nearest = std::min(nearest, chebyshev(s.at(0) - s.at(1)));
    }
    EXPECT_EQ(s.stages.contains("evade"), wait > 0);
    EXPECT_TRUE(wait == 0 || nearest > Rules{}.kill_range) << nearest;
  }
}

TEST(Escort, DoesNotLeaveItsTasksUnlessItIsAhead) {
  Scrimmage s({deck(), test::as_crew("[0, 1, 2, 3]", R"("taskCompleteTicks": 400, )")});
  for (int tick = 0; tick < 2 * kCooldownGuess; ++tick, s.step()) s.place(2, s.at(0) + Offset{0, 14});
  EXPECT_THAT(s.stages, Not(Contains("escort")));
  EXPECT_EQ(s.game().scores()[0].tasks, 2);
}

TEST(Escort, AnImposterNamesNoScapegoatToCrewWhoGiveReasons) {
  for (const bool reasons : {false, true}) {
    Scrimmage s({deck(), test::as_imposter("")});
    s.call_meeting();
    s.run(4);
    s.game().chat(3, reasons ? "pink looks clear" : "body in Storage sus pink");
    s.await_vote();
    const auto accuses = [](const ChatMessage& m) {
      return m.color == test::kRed && m.text.ends_with(" sus");
    };
    EXPECT_EQ(std::ranges::any_of(s.state().messages, accuses), !reasons);
  }
}

}  // namespace
}  // namespace crewpilot::among_them
