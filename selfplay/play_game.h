// From a setup and a seed to a results line.
#pragma once

#include <set>

#include "selfplay/game_runner.h"
#include "selfplay/setup.h"

namespace crewpilot::selfplay {

class LeagueSchedule;

// A seat that one of our own bots is about to take.
struct Seating {
  const OpenSeat& seat;
  const Contestant& contestant;
  const GameDefinition& game;
  std::uint64_t game_seed = 0;
  Simulation& simulation;   // It outlives the bot, as does the next.
  const std::string& line;  // The results line. It is empty until the game is over.
};
using Wrapper = std::function<std::unique_ptr<Bot>(std::unique_ptr<Bot>, const Seating&)>;

struct PlayHooks {
  // Asked on every tick, and while waiting for another program. True ends the game with no result.
  std::function<bool()> abandoned = [] { return false; };
  // If set, each of our own bots is seated inside what it returns.
  Wrapper wrap;
};

struct Played {
  std::string line;  // Empty if the game was abandoned.
  std::set<std::string> warnings;
  std::vector<std::string> crashes;  // A line for each.
};

// Plays the games of one setup, on any number of threads at once.
class GamePlayer {
 public:
  explicit GamePlayer(Setup setup);
  // Fails if a bot cannot play at all.
  [[nodiscard]] Result<Played> play(std::uint64_t seed, const PlayHooks& hooks = {}) const;

 private:
  [[nodiscard]] std::vector<const Contestant*> lineup_for(const std::vector<Side>& deal,
                                                          std::uint64_t seed) const;

  Setup setup_;
  std::shared_ptr<const nlohmann::ordered_json> description_;
  std::shared_ptr<LeagueSchedule> schedule_;  // Null unless the setup has entrants.
};

}  // namespace crewpilot::selfplay
