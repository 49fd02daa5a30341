// How well the default policy plays Crewrift. docs/crewrift.md gives the same measures on many more games.
#include <gtest/gtest.h>

#include "arena/crewrift/state_hash.h"
#include "tests/arena/crewrift/ships.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"

namespace crewpilot::crewrift {
namespace {

among_them::Game played(const Config& config, const selfplay::LinkSettings& link) {
  static const BotFactory kBots = test::crewrift_bots();
  test::AmongThemMatch match(
      on_the_real_ship(), config, [](const selfplay::OpenSeat& seat) { return kBots(seat.seed); }, link);
  match.finish_game();
  return match.game();
}

double mean_against_par(const selfplay::LinkSettings& link) {
  const auto deals = nlohmann::json::parse(test::bytes_of(test::crewrift_data() / "solo-par.json"));
  double sum = 0, worst = 0;
  for (const nlohmann::json& deal : deals) {
    const nlohmann::json config = {{"minPlayers", 1},
                                   {"imposterCount", 0},
                                   {"seed", deal["seed"]},
                                   {"slots", {{{"tasks", deal["tasks"]}}}}};
    const double ratio =
        played(load_config(config.dump()).value(), link).state().clock / deal["par"].get<double>();
    sum += ratio;
    worst = std::max(worst, ratio);
  }
  const double mean = sum / static_cast<double>(deals.size());
  fmt::print("| {}-{} | {:.3f} | {:.3f} |\n", link.latency, link.latency + link.jitter, mean, worst);
  return mean;
}

TEST(CrewriftPar, AloneItIsWithinAFewPercentOfTheLeastPossible) {
  REQUIRE_GAME_DATA();
  EXPECT_LE(mean_against_par({}), 1.05);
  EXPECT_LE(mean_against_par({.latency = 2, .jitter = 2}), 1.12);
}

TEST(CrewriftSelfplay, EveryVariantEndsWithAWinnerAndEveryVoteCastUnderDelay) {
  REQUIRE_GAME_DATA();
  for (const std::string variant :
       {"classic", "prime", "prime-hunt-isolated", "prime-vote-basic", "prime-task-pressure"}) {
    const among_them::Game game =
        played(load_config(R"({"seed": 5, "variant": "crewrift-)" + variant + "\"}").value(),
               {.latency = 2, .jitter = 2});
    EXPECT_NE(game.state().outcome, among_them::Outcome::kDraw) << variant;
    for (const among_them::Score& score : game.scores()) EXPECT_EQ(score.votes_timed_out, 0) << variant;
  }
}

TEST(CrewriftSelfplay, TheCrewNeverAllStandWaitingForEachOther) {
  REQUIRE_GAME_DATA();
  for (int seed = 1; seed <= 12; ++seed)
    EXPECT_LT(played(load_config(fmt::format(R"({{"seed": {}}})", seed)).value(), {}).state().clock, 4000)
        << seed;
}

// Passes on everything but the promise that a brief view will do.
class OnTheWire final : public Bot {
 public:
  explicit OnTheWire(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}
  void observe(Message message) override { bot_->observe(message); }
  Action act() override { return bot_->act(); }
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }

 private:
  std::unique_ptr<Bot> bot_;
};

TEST(CrewriftSelfplay, BriefViewsGiveTheSameGamesAsTheWire) {
  const BotFactory bots = test::crewrift_bots();
  for (const selfplay::LinkSettings link :
       {selfplay::LinkSettings{}, {.latency = 1, .jitter = 2, .drop = 0.1}}) {
    const Config config = load_config(R"({"seed": 7, "killCooldownTicks": 200})").value();
    among_them::GameSimulation brief(on_our_ship(), config), whole(on_our_ship(), config);
    selfplay::GameRunner quick(
        brief, [&](const selfplay::OpenSeat& seat) { return bots(seat.seed); }, link, 7, 0);
    selfplay::GameRunner wire(
        whole, [&](const selfplay::OpenSeat& seat) { return std::make_unique<OnTheWire>(bots(seat.seed)); },
        link, 7, 0);
    int briefs = 0;
    while (!whole.result()) {
      quick.step();
      wire.step();
      ASSERT_EQ(state_hash(brief.game()), state_hash(whole.game())) << "tick " << whole.game().state().tick;
      briefs += static_cast<int>(!quick.bot(0).needs_whole_view());
    }
    EXPECT_GT(briefs, whole.game().state().tick * 9 / 10);
    EXPECT_GT(whole.game().tally().kills, 0);
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
