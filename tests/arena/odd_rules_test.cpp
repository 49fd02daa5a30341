// Whole games under rules that the bots are not told of, and would not expect.
#include <gtest/gtest.h>

#include "bot/among_them/policy_bot.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

test::AmongThemMatch match_for(const std::string& members) {
  const Config config = load_config(R"({"startWaitTicks": 2, "roleRevealTicks": 2, "tasksPerPlayer": 2,
      "killCooldownTicks": 150, "voteResultTicks": 3, "maxTicks": 700, )" +
                                    members + "}")
                            .value();
  const BotFactory make_bot = test::among_them_bots(test::petrel());
  return {test::petrel(), config, [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); }};
}

// No bot gives up, mistakes its place or its colour, or misses the end.
void finish_soundly(test::AmongThemMatch& match) {
  int misplaced = 0, miscoloured = 0;
  match.watch([&](const Game& game, const test::Turn& turn) {
    const Player* player = game.state().in_slot(turn.slot);
    const Observation& seen = dynamic_cast<const PolicyBot&>(turn.bot).observation();
    if (player == nullptr) return;
    if (seen.screen == Screen::kPlaying && seen.play.exact && seen.play.position != player->motion.position)
      ++misplaced;
    if (seen.screen == Screen::kVoting && seen.self && seen.self != player->color) ++miscoloured;
  });
  match.finish_game();
  EXPECT_EQ(misplaced, 0);
  EXPECT_EQ(miscoloured, 0);
  for (const Player& player : match.game().state().players) {
    const BotStatus& status = match.bot(player.slot).status();
    EXPECT_FALSE(status.error);
    EXPECT_EQ(status.warning, "");
    EXPECT_EQ(status.games_finished, 1);
  }
}

int tasks_done(const test::AmongThemMatch& match) {
  int done = 0;
  for (const Score& score : match.game().scores()) done += score.tasks;
  return done;
}

TEST(OddRules, AnyNumberOfPlayersPlayAGameOut) {
  for (int players = 1; players <= kMaxPlayers; ++players) {
    SCOPED_TRACE(players);
    test::AmongThemMatch match = match_for(fmt::format(R"("minPlayers": {})", players));
    finish_soundly(match);
    EXPECT_GT(tasks_done(match), 0);
  }
}

TEST(OddRules, OtherColoursPhysicsAndTimersAreBorne) {
  const struct {
    const char* members;
    bool can_work = true;
  } cases[] = {
      {R"("slots": [{"color": "black"}, {"color": "dark navy"}, {"color": "dark teal"}, {"color": "gray"}, {"color": "white"}])"},
      {R"("slots": [{"color": "red"}, {"color": "red"}, {"color": "red"}, {"color": "red"}, {"color": "red"}])"},
      {R"("accel": 300, "maxSpeed": 1500)"},
      {R"("accel": 20, "maxSpeed": 400, "frictionNum": 230)"},
      {R"("motionScale": 1, "accel": 1, "maxSpeed": 2, "frictionNum": 0, "stopThreshold": 0)"},
      {R"("accel": 30000, "maxSpeed": 30000, "frictionNum": 256)", false},
      {R"("maxSpeed": 0)", false},
      {R"("startWaitTicks": 0, "roleRevealTicks": 0, "voteResultTicks": 0, "taskCompleteTicks": 1)"},
      {R"("voteTimerTicks": 1, "messageCooldownTicks": 0, "buttonCalls": 99, "showTaskArrows": false)"},
      {R"("taskCompleteTicks": 200, "killRange": 0, "reportRange": 0, "ventRange": 0)"},
      {R"("killCooldownTicks": 0, "killRange": 10000, "reportRange": 10000)", false},
      {R"("tasksPerPlayer": 1000, "imposterCount": 0)"},
      {R"("tasksPerPlayer": 0)", false},
      {R"("imposterCount": 16)", false},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.members);
    test::AmongThemMatch match = match_for(fmt::format(R"("minPlayers": 5, {})", c.members));
    finish_soundly(match);
    EXPECT_TRUE(!c.can_work || tasks_done(match) > 0);
  }
}

TEST(OddRules, AMeetingThatPlayersLeaveStillGetsEveryVote) {
  for (const int delay : {0, 3, 30}) {
    SCOPED_TRACE(delay);
    test::AmongThemMatch match =
        match_for(R"("minPlayers": 9, "imposterCount": 1, "maxTicks": 3000, "voteTimerTicks": 2000)");
    const State& state = match.game().state();
    while (state.phase != Screen::kPlaying) match.step();
    // With no task done yet and a body at their feet, they report it.
    Player& victim = *std::ranges::find(match.game().edit_state().players, Role::kCrew, &Player::role);
    victim.alive = false;
    match.game().edit_state().bodies.push_back({victim.color, victim.motion.position});
    while (state.phase != Screen::kVoting && !state.outcome) match.step();
    ASSERT_EQ(state.phase, Screen::kVoting);
    int timer = 0;
    for (int tick = 0; state.phase == Screen::kVoting; ++tick, match.step()) {
      // The second takes the grid from two rows to one, if the first did not.
      if (tick == delay) match.game().leave(state.players.front().slot);
      if (tick == 2 * delay + 1) match.game().leave(state.players.back().slot);
      timer = state.timer;
    }
    EXPECT_GT(timer, 1) << "the clock ran out";
    finish_soundly(match);
  }
}

}  // namespace
}  // namespace crewpilot::among_them
