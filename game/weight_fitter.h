// Fits the weights that a game's bots give to evidence, from games whose truth is known.
#pragma once

#include <vector>

#include "game/bot.h"
#include "game/simulation.h"

namespace crewpilot {

struct FittedWeights {
  // How well one set of weights did on the games that were left out of the fit.
  struct Check {
    double surprise = 0;  // The mean of minus the logarithm of the chance given to the truth.
    int sure = 0;         // Players who were rated at 90% or more.
    int sure_and_right = 0;
  };

  std::vector<std::pair<std::string, double>> weights;  // By their keys in a policy's "weights".
  int fitted_cases = 0, checked_cases = 0;
  Check before, after;
};

class WeightFitter {
 public:
  virtual ~WeightFitter() = default;
  // A bot that plays as `bot` does, and keeps its beliefs for the fit. Threads may call it at once. This and
  // the simulation must outlive the bot.
  virtual std::unique_ptr<Bot> watch(std::unique_ptr<Bot> bot, Simulation& simulation,
                                     std::uint64_t game_seed, int seat) = 0;
  // Starts from the weights in a policy's JSON, and stays near them where the games say little.
  [[nodiscard]] virtual Result<FittedWeights> fit(std::string_view policy_json) const = 0;
};

}  // namespace crewpilot
