// The schedule on made-up deals, and the ranking on made-up games whose true odds are known.
#include <gmock/gmock.h>

#include "base/random.h"
#include "selfplay/league/ranking.h"
#include "selfplay/league/schedule.h"

namespace crewpilot::selfplay {
namespace {

// The second team's seats fall anywhere.
LeagueSchedule::Dealer shuffling_dealer(int first_team, int second_team) {
  return [=](std::uint64_t seed) {
    std::vector<Side> deal(first_team, kTeams[0]);
    deal.resize(first_team + second_team, kTeams[1]);
    Random(seed).shuffle(deal);
    return deal;
  };
}

int spread_of(const std::vector<int>& counts) { return std::ranges::max(counts) - std::ranges::min(counts); }

// What a schedule gave each entrant.
struct LeagueShares {
  LeagueShares(int entrants, int slots)
      : games(entrants), roles{games, games}, by_slot(slots, games), with(entrants, games), against(with) {}

  void add(const std::vector<Side>& deal, const LeagueSchedule::Seats& seats) {
    for (std::size_t slot = 0; slot < seats.size(); ++slot) {
      if (!seats[slot]) continue;
      EXPECT_EQ(std::ranges::count(seats, seats[slot]), 1);
      ++games[*seats[slot]];
      ++roles[deal[slot].index][*seats[slot]];
      ++by_slot[slot][*seats[slot]];
      for (std::size_t other = 0; other < seats.size(); ++other) {
        if (seats[other]) ++(deal[other] == deal[slot] ? with : against)[*seats[slot]][*seats[other]];
      }
    }
  }
  static int spread_of_pairs(const std::vector<std::vector<int>>& matrix) {
    std::vector<int> pairs;
    for (std::size_t i = 0; i < matrix.size(); ++i)
      pairs.insert(pairs.end(), matrix[i].begin(), matrix[i].begin() + static_cast<int>(i));
    return spread_of(pairs);
  }

  std::vector<int> games;
  std::array<std::vector<int>, 2> roles;
  std::vector<std::vector<int>> by_slot, with, against;
};

TEST(LeagueSchedule, GivesEvenSharesOfGamesRolesSlotsAndEachOther) {
  const struct {
    int entrants, first_team, second_team;
    std::optional<Side> role;
  } cases[] = {{2, 6, 2},
               {4, 6, 2},
               {8, 6, 2},
               {11, 6, 2},
               {2, 1, 1},
               {3, 1, 1},
               {6, 5, 5},
               {5, 6, 2, kTeams[1]},
               {4, 6, 2, kTeams[0]},
               {9, 6, 2, kTeams[0]}};
  for (const auto& c : cases) {
    const LeagueSchedule::Dealer dealer = shuffling_dealer(c.first_team, c.second_team);
    const int open = !c.role               ? c.first_team + c.second_team
                     : c.role == kTeams[0] ? c.first_team
                                           : c.second_team;
    for (const std::uint64_t first : {1, 1000}) {
      SCOPED_TRACE(fmt::format("{} entrants in {} seats, from seed {}", c.entrants, open, first));
      LeagueSchedule schedule(c.entrants, c.role, dealer);
      LeagueShares shares(c.entrants, c.first_team + c.second_team);
      // A run that starts within a block has two ragged ends.
      const int ends = first == 1 ? 1 : 2;
      for (std::uint64_t seed = first; seed < first + 300; ++seed) {
        const LeagueSchedule::Seats seats = schedule.seats(seed);
        shares.add(dealer(seed), seats);
        ASSERT_EQ(std::ranges::count_if(seats, [](auto seat) { return seat.has_value(); }),
                  std::min(c.entrants, open));
        ASSERT_LE(spread_of(shares.games), ends);
        for (const std::vector<int>& role : shares.roles)
          ASSERT_LE(spread_of(role), c.entrants > open && !c.role ? 2 + ends : ends);
      }
      if (c.role) {
        EXPECT_THAT(shares.roles[1 - c.role->index], testing::Each(0));
      }
      // At random, the slots would spread by about 20, and the pairs by about 30. With equal teams, even
      // roles leave no choice in every other game.
      const int pairs = c.first_team == c.second_team ? 16 : 12;
      for (const std::vector<int>& slot : shares.by_slot) EXPECT_LE(spread_of(slot), 9);
      EXPECT_LE(LeagueShares::spread_of_pairs(shares.with), pairs);
      EXPECT_LE(LeagueShares::spread_of_pairs(shares.against), pairs);
    }
  }
}

TEST(LeagueSchedule, DependsOnlyOnTheSeed) {
  std::vector<std::uint64_t> seeds = {0, 1, 2, 120, 121, 500, 777, 9000, 9001, UINT64_MAX};
  LeagueSchedule used(5, std::nullopt, shuffling_dealer(6, 2));
  seeds.insert(seeds.end(), {9000, 2, 0, 500});
  for (const std::uint64_t seed : seeds)
    EXPECT_EQ(used.seats(seed), LeagueSchedule(5, std::nullopt, shuffling_dealer(6, 2)).seats(seed)) << seed;
}

// Games of six against two, in which the six have the better odds. An entrant's name is its index.
class MadeUpLeagues {
 public:
  // In log odds, by entrant and then by role.
  using Strengths = std::vector<std::array<double, 2>>;

  explicit MadeUpLeagues(Strengths strengths, std::optional<Side> role = std::nullopt)
      : strengths_(std::move(strengths)) {
    const LeagueSchedule::Dealer dealer = shuffling_dealer(6, 2);
    LeagueSchedule schedule(static_cast<int>(strengths_.size()), role, dealer);
    for (std::uint64_t seed = 1; seed <= 240; ++seed) {
      GameRecord& game = games_.emplace_back();
      const LeagueSchedule::Seats seats = schedule.seats(seed);
      for (const Side side : dealer(seed)) {
        const std::optional<int> entrant = seats[game.seats.size()];
        game.seats.push_back(
            {.role = side, .entrant = entrant ? std::to_string(*entrant) : std::string(kFillerName)});
      }
    }
  }

  // With fresh luck each time.
  LeagueTally play(int games) {
    LeagueTally tally;
    for (GameRecord& game : std::span(games_).first(games)) {
      double log_odds = 0.7;
      for (const SeatRecord& seat : game.seats)
        log_odds += (seat.role == kTeams[0] ? 1 : -1) * strength_of(seat);
      game.outcome = kTeams[random_.below(1'000'000) < 1e6 / (1 + std::exp(-log_odds)) ? 0 : 1];
      for (SeatRecord& seat : game.seats) {
        seat.won = seat.role == game.outcome;
        seat.score = (seat.won ? 100 : 0) + 4 + random_.below(5) + static_cast<int>(2 * strength_of(seat));
      }
      tally.add(game, {});
    }
    return tally;
  }

 private:
  [[nodiscard]] double strength_of(const SeatRecord& seat) const {
    return seat.entrant == kFillerName ? 0 : strengths_[std::stoi(seat.entrant)][seat.role->index];
  }

  Strengths strengths_;
  std::vector<GameRecord> games_;
  Random random_{7};
};

// The entrants are alike, but for any with a name from `first_other` on.
int false_verdicts(MadeUpLeagues leagues, int count, int games, int first_other) {
  int wrong = 0;
  for (int i = 0; i < count; ++i) {
    const LeagueTally tally = leagues.play(games);
    const auto is_copy = [&](int index) { return std::stoi(tally.entrants()[index].name) < first_other; };
    wrong += static_cast<int>(std::ranges::any_of(rank_entrants(tally).entrants, [&](const RankedEntrant& e) {
      return is_copy(e.index) && std::ranges::any_of(e.better_than, is_copy);
    }));
  }
  return wrong;
}

TEST(LeagueRanking, TellsCopiesApartNoMoreOftenThanItsErrorRate) {
  using Strengths = MadeUpLeagues::Strengths;
  const struct {
    const char* name;
    Strengths strengths;
    int copies, games;
    std::optional<Side> role;
  } cases[] = {
      {"two copies", Strengths(2), 2, 120},
      {"four copies", Strengths(4), 4, 120},
      {"four copies in few games", Strengths(4), 4, 16},
      {"no filler", Strengths(8), 8, 120},
      {"taking turns", Strengths(10), 10, 120},
      {"among others whose strength differs by role", {{1, -1}, {1, -1}, {-2, 0}, {0, 3}}, 2, 120},
      {"taking turns in one role", Strengths(4), 4, 120, kTeams[1]},
      {"always on one team", Strengths(4), 4, 120, kTeams[0]},
  };
  // A true rate of 5% passes 30 in 400 about once in a hundred tries.
  constexpr int kLeagues = 400;
  for (const auto& c : cases) {
    const int wrong = false_verdicts(MadeUpLeagues(c.strengths, c.role), kLeagues, c.games, c.copies);
    fmt::print("{}: {} of {}\n", c.name, wrong, kLeagues);
    EXPECT_LE(wrong, 30) << c.name;
  }
}

TEST(LeagueRanking, FindsTheTrueEffectsWithinItsIntervalsAndTheWeakestLast) {
  const std::vector<double> truth = {0.7, 0.3, 0.2, -1.2};  // Their mean is 0.
  MadeUpLeagues::Strengths strengths;
  for (const double effect : truth) strengths.push_back({effect, effect});
  MadeUpLeagues leagues(strengths);
  int covered = 0;
  int last = 0;
  int beaten_by_all = 0;
  for (int i = 0; i < 100; ++i) {
    const LeagueTally tally = leagues.play(240);
    const Ranking ranking = rank_entrants(tally);
    for (const RankedEntrant& ranked : ranking.entrants) {
      const double effect = truth[std::stoi(tally.entrants()[ranked.index].name)];
      covered +=
          static_cast<int>(ranked.effect.interval->low < effect && effect < ranked.effect.interval->high);
    }
    const int bottom = ranking.entrants.back().index;
    last += static_cast<int>(tally.entrants()[bottom].name == "3");
    beaten_by_all += static_cast<int>(std::ranges::count_if(ranking.entrants, [&](const RankedEntrant& e) {
                                        return std::ranges::count(e.better_than, bottom) == 1;
                                      }) == 3);
  }
  EXPECT_NEAR(covered, 380, 14);
  EXPECT_EQ(last, 100);
  EXPECT_GE(beaten_by_all, 95);
}

TEST(LeagueRanking, GoesByScoreWhenAllAreAlwaysOnOneTeam) {
  const LeagueTally tally = MadeUpLeagues({{-1, 0}, {1, 0}}, kTeams[0]).play(40);
  const Ranking ranking = rank_entrants(tally);
  EXPECT_TRUE(ranking.always_together);
  EXPECT_EQ(tally.entrants()[ranking.entrants[0].index].name, "1");
  EXPECT_THAT(ranking.entrants[0].better_than, testing::ElementsAre(ranking.entrants[1].index));
  EXPECT_FALSE(ranking.entrants[0].effect.mean);
}

GameRecord game_of_one_entrant(const std::string& name, Side role, bool won) {
  return {.outcome = won ? role : Side(1 - role.index),
          .seats = {{.role = role, .won = won, .entrant = name}}};
}

TEST(LeagueRanking, AllowsForAnUnevenShareOfTheEasyRole) {
  // `lucky` wins more games in all, though `good` does better in each role.
  const struct {
    const char* name;
    int role, games, wins;
  } records[] = {{"lucky", 0, 90, 72}, {"lucky", 1, 10, 1}, {"good", 0, 10, 9}, {"good", 1, 90, 27}};
  LeagueTally tally;
  for (const auto& r : records) {
    for (int game = 0; game < r.games; ++game)
      tally.add(game_of_one_entrant(r.name, Side(r.role), game < r.wins), {});
  }
  const RankedEntrant best = rank_entrants(tally).entrants.front();
  EXPECT_EQ(tally.entrants()[best.index].name, "good");
  EXPECT_NEAR(*best.over_par, (36 - 10 * 0.81 - 90 * 0.28) / 100, 1e-9);
  EXPECT_GT(*best.effect.mean, 0);
}

TEST(LeagueTally, CountsOnlyTheFaultsOfAGameWithACrash) {
  GameRecord game = game_of_one_entrant("a", kTeams[0], true);
  game.setup.entrants = {{"a", "default"}, {"absent", "idle"}};
  game.seats[0].votes_timed_out = 2;
  LeagueTally tally;
  tally.add(game, {});
  game.seats[0].crashes = 1;
  tally.add(game, {});
  const EntrantTally& entrant = tally.entrants().front();
  EXPECT_EQ(entrant.overall.games, 1);
  EXPECT_EQ(entrant.crashes, 1);
  EXPECT_EQ(entrant.missed_votes, 2);
  const RankedEntrant last = rank_entrants(tally).entrants.back();
  EXPECT_EQ(tally.entrants()[last.index].name, "absent");
  EXPECT_FALSE(last.over_par);
  EXPECT_FALSE(last.effect.mean);
}

}  // namespace
}  // namespace crewpilot::selfplay
