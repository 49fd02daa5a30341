// The hash that a replay stores for each tick.
#pragma once

#include "arena/among_them/game.h"

namespace crewpilot::among_them {

// FNV-1a by whole signed words, with the parts of a state that every variant hashes alike.
class StateHasher {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    ((value_ = (value_ ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(numbers))) * 1099511628211U),
     ...);
  }
  // All that comes before the first player.
  void add_progress(const State& state);
  void add_hand(const Player& player);
  // All that comes after the last body, but for who was ejected.
  void add_stations_and_votes(const Game& game);

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 14695981039346656037U;
};

// Among Them's own, of the state after a step. It is the real server's for that server's first game, which is
// all that a replay checks: in later ones the real server's rewards carry on, and ours begin again.
std::uint64_t plain_state_hash(const Game& game);

}  // namespace crewpilot::among_them
