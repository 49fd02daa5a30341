// How well the default policy plays Crewrift. docs/crewrift.md gives the same measures on many more games.
#include <gtest/gtest.h>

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

}  // namespace
}  // namespace crewpilot::crewrift
