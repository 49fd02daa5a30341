#include "nav/menu_driver.h"

#include <gmock/gmock.h>
#include <deque>

namespace crewpilot {
namespace {

// A menu of some other game, with its own keys, that acts on fresh presses after a lag.
struct Session {
  void run(int target, int ticks = 600) {
    on_the_way.resize(lag + 1, held);
    for (int tick = 0; tick < ticks && driver.stage() < MenuDriver::Stage::kDone; ++tick) {
      const Menu menu{items, hidden ? std::nullopt : std::optional(cursor), chosen.has_value()};
      on_the_way.pop_front();
      on_the_way.push_back(driver.step(menu, target, true, tick, told_lag));
      const Buttons fresh = on_the_way.front().fresh_since(std::exchange(held, on_the_way.front()));
      if (fresh.none() || chosen) continue;
      presses += fresh == kSelect ? '!' : fresh == kDown ? '+' : '-';
      if (lost-- > 0) continue;
      if (fresh == kSelect) chosen = cursor;
      const int size = static_cast<int>(items.size());
      for (bool moving = fresh != kSelect; moving; moving = !items[cursor]) {
        cursor = (cursor + size + (fresh == kDown ? 1 : -1)) % size;
      }
    }
  }

  std::vector<bool> items = std::vector<bool>(9, true);
  MenuDriver driver{{kUp, kDown, kSelect}, {}, 0};
  int lag = 0, told_lag = 0;
  int lost = 0;  // How many presses it ignores at first.
  bool hidden = false;
  Buttons held;

  int cursor = 0;
  std::optional<int> chosen;
  std::string presses;
  std::deque<Buttons> on_the_way;
};

TEST(Menu, M1_GoesTheShorterWayRoundTheLiveRing) {
  const struct {
    std::vector<bool> items;
    int cursor, target;
    const char* presses;
  } cases[] = {
      {std::vector<bool>(9, true), 0, 3, "+++!"},
      {std::vector<bool>(9, true), 0, 7, "--!"},
      {std::vector<bool>(9, true), 5, 4, "-!"},
      {{true, false, false, false, false, true, true, true}, 0, 5, "+!"},
  };
  for (const auto& c : cases) {
    Session session{.items = c.items, .cursor = c.cursor};
    session.run(c.target);
    EXPECT_EQ(session.presses, c.presses);
    EXPECT_EQ(session.chosen, c.target);
  }
}

TEST(Menu, M1_GoesAllTheWayRoundARingThatOnlyTurnsForward) {
  Session session{.driver = {{{}, kDown, kSelect}, {}}};
  session.run(7);
  EXPECT_EQ(session.presses, "+++++++!");
}

TEST(Menu, M1_CountsPressesOnlyWhenTheCursorIsHidden) {
  Session session{.hidden = true};
  session.run(3);
  EXPECT_EQ(session.presses, "+++!");
  EXPECT_EQ(session.chosen, 3);
}

TEST(Menu, M2_WaitsForEachAnswerUnderLag) {
  for (int lag = 0; lag < 12; ++lag) {
    Session known{.lag = lag, .told_lag = lag};
    known.run(4);
    EXPECT_EQ(known.presses, "++++!") << lag;
    for (int target = 0; target < 9; ++target) {
      Session unknown{.lag = lag};
      unknown.run(target);
      EXPECT_EQ(unknown.chosen, target) << "an unmeasured lag of " << lag;
    }
  }
}

TEST(Menu, M2_RetriesALostPressAFewTimesAtMost) {
  Session lossy{.lost = 2};
  lossy.run(1);
  EXPECT_EQ(lossy.presses, "+++!");
  EXPECT_EQ(lossy.chosen, 1);

  Session deaf{.lost = 1000};
  deaf.run(1);
  EXPECT_EQ(deaf.presses, "+++++");
  EXPECT_EQ(deaf.driver.stage(), MenuDriver::Stage::kFailed);
}

TEST(Menu, M2_ReleasesAButtonThatWasHeldWhenItOpened) {
  Session session{.held = kSelect};
  session.run(0, 3);
  EXPECT_EQ(session.chosen, 0);
}

}  // namespace
}  // namespace crewpilot
