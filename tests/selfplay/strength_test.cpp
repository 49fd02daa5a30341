// How well the policies play against `baseline`.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"
#include "tests/support/paths.h"

namespace crewpilot::among_them {
namespace {

State final_state(const Config& config, const std::string& crew, const std::string& imposters,
                  const selfplay::LinkSettings& link = {}) {
  const auto fill = [&](const selfplay::OpenSeat& seat) {
    return test::among_them_bots(test::skeld(), seat.team == Role::kCrew ? crew : imposters)(seat.seed);
  };
  test::AmongThemMatch match(test::skeld(), config, fill, link);
  match.finish_game();
  return match.game().state();
}

struct Ratios {
  double mean = 0, worst = 0;
};

// Prints a row of the manual's table.
Ratios against_par(const std::string& policy, const selfplay::LinkSettings& link, int seeds = 1) {
  const auto sets = nlohmann::json::parse(std::ifstream(test::game_data() / "solo-par.json"));
  Ratios ratios;
  for (const nlohmann::json& set : sets) {
    for (int seed = 0; seed < seeds; ++seed) {
      const Config config{.rules = {.min_players = 1},
                          .seed = set["seed"].get<std::uint64_t>() + 100 * seed,
                          .slots = {{.tasks = set["tasks"].get<std::vector<int>>()}}};
      const double ratio = final_state(config, policy, policy, link).clock / set["par"].get<double>();
      ratios = {ratios.mean + ratio / static_cast<double>(sets.size() * seeds),
                std::max(ratios.worst, ratio)};
    }
  }
  fmt::print("| `{}` | {}-{} | {:.3f} | {:.3f} |\n", policy, link.latency, link.latency + link.jitter,
             ratios.mean, ratios.worst);
  return ratios;
}

TEST(Par, AloneItIsWithinAFewPercentOfTheLeastPossible) {
  REQUIRE_GAME_DATA();
  const Ratios prompt = against_par("default", {});
  EXPECT_LE(prompt.mean, 1.05);
  EXPECT_LE(prompt.worst, 1.12);
  EXPECT_LE(against_par("default", {.latency = 3}).mean, 1.07);
  EXPECT_LE(against_par("default", {.latency = 2, .jitter = 2}, 5).mean, 1.12);
}

TEST(Par, TheBaselineKeepsAStockBotsPace) {
  REQUIRE_GAME_DATA();
  EXPECT_NEAR(against_par("baseline", {}).mean, 1.7, 0.06);
}

TEST(Strength, ItBeatsTheBaselineInEitherRoleInTheTightGame) {
  REQUIRE_GAME_DATA();
  int wins = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Config config{.rules = {.kill_cooldown_ticks = 560}, .seed = seed};
    wins += final_state(config, "default", "baseline").outcome == Outcome::kCrew ? 1 : 0;
    wins += final_state(config, "baseline", "default").outcome == Outcome::kImposters ? 1 : 0;
  }
  EXPECT_GE(wins, 10);
}

TEST(Policies, TheExampleIsFoundByItsFilesNameAndWins) {
  REQUIRE_GAME_DATA();
  EXPECT_EQ(final_state({}, "worker", "worker").outcome, Outcome::kCrew);
}

}  // namespace
}  // namespace crewpilot::among_them
