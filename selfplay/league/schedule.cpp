#include "selfplay/league/schedule.h"

#include <algorithm>
#include <numeric>

#include "base/random.h"

namespace crewpilot::selfplay {
namespace {

// Longer blocks are more even, but a shard deals every game of a block to play any one of them.
constexpr int kLeastBlockGames = 120;
constexpr std::size_t kBlocksKept = 4;
constexpr std::uint64_t kScheduleSalt = 0x6c6561677565;  // Keeps the shuffles apart from the deals.

struct OpenPlace {
  int slot = 0, team = 0;
};

std::vector<OpenPlace> open_places(const std::vector<Side>& deal, std::optional<Side> role) {
  std::vector<OpenPlace> places;
  for (int slot = 0; slot < std::ssize(deal); ++slot) {
    if (!role || deal[slot] == *role) places.push_back({slot, deal[slot].index});
  }
  return places;
}

// What each player has had so far in a block. In an `order`, the player at index i takes place i, and those
// beyond the last place sit out.
class SeatingHistory {
 public:
  SeatingHistory(int players, std::size_t slots)
      : players_(players,
                 {.slots = std::vector<int>(slots), .meetings = std::vector<std::array<int, 2>>(players)}) {}

  // Swaps players for as long as that makes the seating less of a repeat. Each swap lowers the total of all
  // the repeats, so it ends.
  void even_out(std::vector<int>& order, const std::vector<OpenPlace>& places) const {
    for (bool improved = true; std::exchange(improved, false);) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = i + 1; j < order.size(); ++j) {
          const Repeats before = repeats_of(order, places, i, j);
          std::swap(order[i], order[j]);
          if (repeats_of(order, places, i, j) < before) {
            improved = true;
          } else {
            std::swap(order[i], order[j]);
          }
        }
      }
    }
  }

  void add(const std::vector<int>& order, const std::vector<OpenPlace>& places) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      Player& player = players_[order[i]];
      ++player.games;
      ++player.roles[places[i].team];
      ++player.slots[places[i].slot];
      for (std::size_t k = 0; k < places.size(); ++k) {
        if (k != i) ++player.meetings[order[k]][places[i].team ^ places[k].team];
      }
    }
  }

 private:
  struct Player {
    int games = 0;
    std::array<int, 2> roles{};
    std::vector<int> slots;
    std::vector<std::array<int, 2>> meetings;  // By the other player: as team-mates, and as opponents.
  };
  // They are compared in this order.
  struct Repeats {
    int games = 0, roles = 0, meetings = 0, slots = 0;
    friend auto operator<=>(const Repeats&, const Repeats&) = default;
  };

  // How often the players at `i` and `j` have already had what `order` gives them.
  [[nodiscard]] Repeats repeats_of(const std::vector<int>& order, const std::vector<OpenPlace>& places,
                                   std::size_t i, std::size_t j) const {
    Repeats repeats;
    for (const std::size_t at : {i, j}) {
      if (at >= places.size()) continue;
      const Player& player = players_[order[at]];
      repeats.games += player.games;
      repeats.roles += player.roles[places[at].team];
      repeats.slots += player.slots[places[at].slot];
      // Their meeting with each other is counted only from the side of `i`. Nobody has met itself.
      for (std::size_t k = 0; k < places.size(); ++k) {
        if (k != i) repeats.meetings += player.meetings[order[k]][places[at].team ^ places[k].team];
      }
    }
    return repeats;
  }

  std::vector<Player> players_;
};

}  // namespace

LeagueSchedule::LeagueSchedule(int entrants, std::optional<Side> role, Dealer dealer)
    : entrants_(entrants), role_(role), dealer_(std::move(dealer)) {
  players_ = std::max(entrants_, static_cast<int>(open_places(dealer_(1), role_).size()));
  // With a multiple of the players, a block's games and roles divide evenly.
  block_games_ = (kLeastBlockGames + players_ - 1) / players_ * players_;
}

LeagueSchedule::Seats LeagueSchedule::seats(std::uint64_t seed) {
  // A block starts at seed 1, as a run does unless it is told otherwise.
  const std::uint64_t place = (seed - 1) % block_games_;
  const std::uint64_t first = seed - place;
  const std::scoped_lock lock(mutex_);
  if (!blocks_.contains(first)) {
    if (blocks_.size() == kBlocksKept) blocks_.erase(blocks_.begin());
    blocks_.emplace(first, plan_block(first));
  }
  return blocks_.at(first)[place];
}

std::vector<LeagueSchedule::Seats> LeagueSchedule::plan_block(std::uint64_t first_seed) const {
  Random random(first_seed ^ kScheduleSalt);
  std::vector<int> order(players_);
  std::iota(order.begin(), order.end(), 0);
  SeatingHistory history(players_, dealer_(first_seed).size());
  std::vector<Seats> block;
  for (std::uint64_t game = 0; game < block_games_; ++game) {
    const std::vector<Side> deal = dealer_(first_seed + game);
    const std::vector<OpenPlace> places = open_places(deal, role_);
    random.shuffle(order);  // Ties fall at random, so no entrant is favoured by its place in the list.
    history.even_out(order, places);
    history.add(order, places);
    Seats& taken = block.emplace_back(deal.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (order[i] < entrants_) taken[places[i].slot] = order[i];
    }
  }
  return block;
}

}  // namespace crewpilot::selfplay
