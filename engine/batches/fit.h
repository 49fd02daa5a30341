// `fit`: plays games, and fits a policy's weights of evidence to them.
#pragma once

#include "engine/batches/batch_run.h"

namespace crewpilot::engine {

struct FitOptions {
  static constexpr int kMostGames = 20'000;  // Every meeting is kept in memory.

  BatchOptions batch;
  std::string policy = "default";
  std::vector<std::string> against;  // Each fills the other seats of an equal share of the games.
  int games = 1000;
};

// The text of a policy file: `policy`, with the new weights. It tells `context.progress` how good they are.
Result<std::string> fit(const Context& context, const FitOptions& options);

}  // namespace crewpilot::engine
