// Whole games through pixels. docs/strength.md gives the same measures on many more seeds.
#include <gmock/gmock.h>

#include "tests/support/batches.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

using selfplay::Summary;
using test::play;
using test::setup_of;

void expect_solo_games_finish(const SharedMap& map) {
  constexpr int kGames = 15;
  for (const bool arrows : {true, false}) {
    for (const int latency : {0, 3}) {
      const std::string config =
          fmt::format(R"({{"minPlayers": 1, "maxTicks": 2500, "showTaskArrows": {}}})", arrows);
      EXPECT_EQ(play(setup_of(map, config, {latency}), kGames).count(Outcome::kCrew), kGames)
          << config << latency;
    }
  }
}

// A bot that falls behind: it sees every frame, and a third of them too late to answer.
class Hurried final : public Bot {
 public:
  Hurried(std::unique_ptr<Bot> bot, std::uint64_t seed) : bot_(std::move(bot)), random_(seed) {}

  void observe(Message message) override { bot_->observe(message); }
  Action act() override {
    Action action = random_.below(3) != 0 ? bot_->act() : Action{held_};
    held_ = action.buttons;
    return action;
  }
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }

 private:
  std::unique_ptr<Bot> bot_;
  Random random_;
  Buttons held_;
};

TEST(Selfplay, GamesFinishWithEveryVoteCastOverAPoorNetwork) {
  selfplay::Setup setup = setup_of(test::petrel(), R"({"killCooldownTicks": 400, "voteTimerTicks": 300})",
                                   {.latency = 1, .jitter = 3, .drop = 0.05});
  setup.teams[0].make_bot = setup.teams[1].make_bot = [steady = setup.teams[0].make_bot](std::uint64_t seed) {
    return std::make_unique<Hurried>(steady(seed), seed);
  };
  const Summary summary = play(setup, 5);
  EXPECT_EQ(summary.count(Outcome::kDraw) + summary.votes_timed_out, 0);
  EXPECT_GT(summary.events.at("reports"), 0);
}

TEST(Solo, FinishesOnOurShip) { expect_solo_games_finish(test::petrel()); }

TEST(Solo, FinishesOnTheSkeld) {
  REQUIRE_GAME_DATA();
  expect_solo_games_finish(test::skeld());
}

TEST(Solo, FinishesOnVanta9) {
  REQUIRE_GAME_DATA();
  expect_solo_games_finish(test::vanta9());
}

TEST(Solo, FinishesWithOtherPhysics) {
  for (const char* physics :
       {R"("accel": 50, "frictionNum": 200, "maxSpeed": 900)", R"("accel": 20, "maxSpeed": 256)",
        R"("accel": 400, "maxSpeed": 1500)", R"("frictionNum": 245)",
        R"("motionScale": 100, "accel": 30, "maxSpeed": 300)"}) {
    const std::string config = fmt::format(R"({{"minPlayers": 1, "maxTicks": 5000, {}}})", physics);
    EXPECT_EQ(play(setup_of(test::petrel(), config, {2}), 3).count(Outcome::kCrew), 3) << physics;
  }
}

TEST(Selfplay, LeagueGamesEndWithAWinnerAndEveryVoteCast) {
  REQUIRE_GAME_DATA();
  const Summary summary = play(setup_of(test::skeld(), "{}"), 12);
  EXPECT_EQ(summary.count(Outcome::kDraw), 0);
  EXPECT_EQ(summary.votes_timed_out, 0);
  EXPECT_GT(summary.events.at("reports"), 0);
}

TEST(Selfplay, AShortCooldownBringsKillsReportsVentsAndEjections) {
  const Summary summary =
      play(setup_of(test::petrel(), R"({"killCooldownTicks": 300, "voteTimerTicks": 300})", {1}), 20);
  EXPECT_EQ(summary.count(Outcome::kDraw) + summary.votes_timed_out, 0);
  for (const char* event : {"kills", "reports", "vents", "imposters_ejected"})
    EXPECT_GT(summary.events.at(event), 0) << event;

  const auto total = [&](selfplay::HeatLayer layer) {
    std::int64_t sum = 0;
    for (const selfplay::HotSquare& hot : summary.heat[layer]) sum += hot.count;
    return sum;
  };
  EXPECT_EQ(total(selfplay::kMarked), summary.events.at("kills"));
  EXPECT_EQ(total(selfplay::kStalls), summary.total(&selfplay::Standing::stalls));
  EXPECT_GT(total(selfplay::kRoutes), 20 * 50);
  const auto [cell, columns, rows] = summary.grid;
  for (const auto [square, count] : summary.heat[selfplay::kRoutes]) {
    bool has_floor = false;
    Rect{square % columns * cell, square / columns * cell, cell, cell}.for_each(
        [&](WorldPos p) { has_floor |= test::petrel()->source.walk.at(p); });
    EXPECT_TRUE(has_floor) << square;
  }
}

}  // namespace
}  // namespace crewpilot::among_them
