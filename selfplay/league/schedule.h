// Who sits where in each game of a league.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "game/team.h"

namespace crewpilot::selfplay {

// An entrant has at most one seat in a game. Over any run of seeds the entrants get even shares of the games,
// of each role, of each other as team-mates and as opponents, and of each slot, in that order of priority.
//
// No fixed rotation can do that, since the deal decides which slots have which role. So seeds are planned in
// blocks: each game of a block goes to the seating that its earlier games have used least. A seating depends
// only on its seed, and not on which games are played or when.
class LeagueSchedule {
 public:
  // The team of each slot in the game with that seed.
  using Dealer = std::function<std::vector<Side>(std::uint64_t seed)>;
  // By slot: the index of an entrant, or nothing for the filler.
  using Seats = std::vector<std::optional<int>>;

  // With a `role`, entrants sit only in its seats.
  LeagueSchedule(int entrants, std::optional<Side> role, Dealer dealer);

  // Any number of threads may call it.
  [[nodiscard]] Seats seats(std::uint64_t seed);

 private:
  [[nodiscard]] std::vector<Seats> plan_block(std::uint64_t first_seed) const;

  int entrants_;
  std::optional<Side> role_;
  Dealer dealer_;
  int players_ = 0;  // The entrants, and a stand-in for each open seat that they leave to the filler.
  std::uint64_t block_games_ = 0;

  std::mutex mutex_;
  std::map<std::uint64_t, std::vector<Seats>> blocks_;  // The latest few, by their first seeds.
};

}  // namespace crewpilot::selfplay
