// How well the default policy plays Crewrift. docs/crewrift.md gives the same measures on many more games.
#include <gtest/gtest.h>

#include "arena/crewrift/state_hash.h"
#include "bot/among_them/policy_bot.h"
#include "game/crewrift/vocabulary.h"
#include "nav/baking/bake.h"
#include "perception/crewrift/perceiver.h"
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

// The default policy, which also notes each seat, or skip, that it asks for in a meeting.
class Audited final : public among_them::Policy {
 public:
  Audited(among_them::Role role, std::set<int>& asked)
      : policy_(test::policy_named(among_them::policies(), "default")(role)), asked_(asked) {}
  among_them::Intent decide(const among_them::Situation& now) override {
    asked_.clear();
    return policy_->decide(now);
  }
  among_them::Ballot vote(const among_them::Situation& now) override {
    among_them::Ballot ballot = policy_->vote(now);
    const std::optional<int> own = now.seen.vote.own_seat;
    if (own && now.seen.vote.seats[*own].vote == among_them::kNoVote) asked_.insert(ballot.seat);
    return ballot;
  }

 private:
  std::unique_ptr<among_them::Policy> policy_;
  std::set<int>& asked_;
};

// Under 2 to 4 ticks of delay, each game must have a winner, and each vote must be one that its policy asked
// for.
void audit_votes(const std::string& variant, int games) {
  static const auto kMaps = std::make_shared<MapStore>(bake);
  int ballots = 0;
  for (int seed = 10001; seed < 10001 + games; ++seed) {
    SCOPED_TRACE(fmt::format("{}, seed {}", variant, seed));
    std::array<std::set<int>, among_them::kMaxPlayers> asked;
    const auto fill = [&](const selfplay::OpenSeat& seat) {
      const auto make = [&asked, slot = seat.slot](among_them::Role role) {
        return std::make_unique<Audited>(role, asked[slot]);
      };
      return std::make_unique<among_them::PolicyBot>(std::make_unique<Perceiver>(kMaps), make, seat.seed,
                                                     among_them::BotSettings{.assumed = kDefaultRules});
    };
    const Config config =
        load_config(fmt::format(R"({{"seed": {}, "variant": "crewrift-{}"}})", seed, variant)).value();
    test::AmongThemMatch match(on_the_real_ship(), config, fill, {.latency = 2, .jitter = 2});
    const among_them::State& state = match.game().state();
    while (!state.outcome) {
      const bool was_voting = state.phase == among_them::Screen::kVoting;
      match.step();
      if (!was_voting || state.phase != among_them::Screen::kVoteResult) continue;
      for (const among_them::Player& player : state.players) {
        if (!player.alive) continue;
        EXPECT_TRUE(asked[player.slot].contains(player.vote))
            << "slot " << player.slot << " voted " << player.vote;
        ++ballots;
      }
    }
    EXPECT_NE(state.outcome, among_them::Outcome::kDraw);
  }
  fmt::print("{}: {} games, {} ballots\n", variant, games, ballots);
}

constexpr std::array kOtherVariants = {"classic", "prime-hunt-isolated", "prime-vote-basic",
                                       "prime-task-pressure"};

TEST(CrewriftSelfplay, EveryVariantEndsWithAWinnerAndNoVoteIsMissedOrUnchosen) {
  REQUIRE_GAME_DATA();
  audit_votes("prime", 4);
  for (const char* variant : kOtherVariants) audit_votes(variant, 1);
}

// For the manual. It takes a few minutes.
TEST(CrewriftSelfplay, DISABLED_Figures) {
  REQUIRE_GAME_DATA();
  audit_votes("prime", 500);
  for (const char* variant : kOtherVariants) audit_votes(variant, 50);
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
    EXPECT_GT(briefs, whole.game().state().tick * 3 / 4);
    EXPECT_GT(whole.game().tally().kills, 0);
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
