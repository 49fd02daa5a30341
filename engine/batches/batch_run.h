// What `selfplay`, `league` and `compare` share: setting up a batch, and playing it with a results file.
#pragma once

#include "engine/scenario.h"
#include "selfplay/batch.h"

namespace crewpilot::engine {

struct BatchOptions {
  ScenarioOptions scenario;
  std::optional<std::uint64_t> seed;  // Of the first game. By default it is the config's.
  std::uint64_t bot_seed = 0;
  std::string bot_map;
  selfplay::LinkSettings link;
  selfplay::PaceLimits pace;
  int jobs = 0;  // 0: one a core.
};

// From --role: one role or team by its name, or "both".
Result<std::vector<Side>> roles_named(const GameDefinition& game, const std::string& name);
// It has no contestants yet.
Result<selfplay::Setup> load_setup(const Context& context, const BatchOptions& options);
// Gives the warnings and refusals that run_batch() would. It writes nothing, and starts no other program.
Result<void> check_batch(const Context& context, const selfplay::Batch& batch, const BatchOptions& options);
// If the batch is abandoned, it fails and says what was kept.
Result<void> run_batch(const Context& context, selfplay::Batch batch, const BatchOptions& options);

}  // namespace crewpilot::engine
