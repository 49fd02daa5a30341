// Whole games through pixels. docs/selfplay.md gives the same measures on many more seeds.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "arena/among_them/result_line.h"
#include "arena/selfplay/batch.h"
#include "bot/among_them/pixel_bot.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

using selfplay::Batch;
using selfplay::Summary;

Batch batch_of(const SharedMap& map, const std::string& config, int games, int latency = 0) {
  return {map, load_config(config).value(), pixel_bots({map}, *find_policy("default")), games, latency};
}

Summary play(const Batch& batch) {
  Summary summary;
  const Result<void> played = play_batch(batch, [&](const Game& game, const BotStatus& bot) {
    summary.add(game);
    EXPECT_EQ(bot.warning, "");
    return Result<void>{};
  });
  EXPECT_TRUE(played);
  return summary;
}

void expect_solo_games_finish(const SharedMap& map) {
  constexpr int kGames = 15;
  for (const bool arrows : {true, false}) {
    for (const int latency : {0, 3}) {
      const std::string config =
          fmt::format(R"({{"minPlayers": 1, "maxTicks": 2500, "showTaskArrows": {}}})", arrows);
      EXPECT_EQ(play(batch_of(map, config, kGames, latency)).count(Outcome::kCrew), kGames)
          << config << latency;
    }
  }
}

// A bot behind a poor network: frames are lost or come in bunches, and its answers are late by a varying
// time.
class Unsteady final : public Bot {
 public:
  Unsteady(std::unique_ptr<Bot> bot, std::uint64_t seed) : bot_(std::move(bot)), random_(seed) {}

  void observe(const Frame& frame) override {
    arrived_ = random_.below(20) != 0;
    if (arrived_) bot_->observe(frame);
  }
  Action act() override {
    ++tick_;
    if (arrived_ && random_.below(3) != 0) sent_.emplace_back(tick_ + random_.between(1, 4), bot_->act());
    Action action{held_};
    for (; !sent_.empty() && sent_.front().first <= tick_; sent_.pop_front()) {
      action = {sent_.front().second.buttons, action.chat + sent_.front().second.chat};
    }
    held_ = action.buttons;
    return action;
  }
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }

 private:
  std::unique_ptr<Bot> bot_;
  Random random_;
  std::deque<std::pair<int, Action>> sent_;
  Buttons held_;
  int tick_ = 0;
  bool arrived_ = false;
};

TEST(Selfplay, GamesFinishWithEveryVoteCastOverAPoorNetwork) {
  Batch batch = batch_of(test::petrel(), R"({"killCooldownTicks": 400, "voteTimerTicks": 300})", 5);
  batch.make_bot = [steady = batch.make_bot](std::uint64_t seed) {
    return std::make_unique<Unsteady>(steady(seed), seed);
  };
  const Summary summary = play(batch);
  EXPECT_EQ(summary.count(Outcome::kDraw) + summary.votes_timed_out, 0);
  EXPECT_GT(summary.events.reports, 0);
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
    EXPECT_EQ(play(batch_of(test::petrel(), config, 3, 2)).count(Outcome::kCrew), 3) << physics;
  }
}

TEST(Selfplay, LeagueGamesEndWithAWinnerAndEveryVoteCast) {
  REQUIRE_GAME_DATA();
  const Summary summary = play(batch_of(test::skeld(), "{}", 12));
  EXPECT_EQ(summary.count(Outcome::kDraw), 0);
  EXPECT_EQ(summary.votes_timed_out, 0);
  EXPECT_GT(summary.events.reports, 0);
}

TEST(Selfplay, AShortCooldownBringsKillsReportsVentsAndEjections) {
  const Summary summary =
      play(batch_of(test::petrel(), R"({"killCooldownTicks": 300, "voteTimerTicks": 300})", 20, 1));
  EXPECT_EQ(summary.count(Outcome::kDraw) + summary.votes_timed_out, 0);
  const Tally& e = summary.events;
  EXPECT_THAT((std::array{e.kills, e.reports, e.vents, e.imposters_ejected}), testing::Each(testing::Gt(0)));
}

TEST(Selfplay, GivesTheSameGamesInTheSameOrderOnAnyNumberOfJobs) {
  const auto lines = [](int jobs, std::uint64_t seed, int games) {
    Batch batch = batch_of(test::petrel(),
                           R"({"minPlayers": 5, "tasksPerPlayer": 3, "killCooldownTicks": 150})", games);
    batch.jobs = jobs;
    batch.config.seed = seed;
    std::vector<std::string> all;
    EXPECT_TRUE(play_batch(batch, [&](const Game& game, const BotStatus&) {
      all.push_back(result_line(game).dump());
      return Result<void>{};
    }));
    return all;
  };
  const std::vector<std::string> alone = lines(1, 10, 6);
  EXPECT_EQ(lines(3, 10, 6), alone);
  EXPECT_EQ(lines(1, 14, 1).at(0), alone.at(4));
}

}  // namespace
}  // namespace crewpilot::among_them
