// `compare`: tests two policies on the same deals.
#pragma once

#include "engine/batches/batch_run.h"
#include "selfplay/comparison.h"

namespace crewpilot::engine {

struct CompareOptions {
  BatchOptions batch;
  std::string a, b, against = "default", mode = "team", role = "both";
  int pairs = 1000;
  bool independent = false, full = false;
  selfplay::TestSettings test;
};

// `on_result` is also called after an interruption or a fault, if any pair was played: the intervals hold
// wherever the games stop.
Result<void> compare(const Context& context, const CompareOptions& options,
                     const std::function<Result<void>(const selfplay::Comparison&)>& on_result);

}  // namespace crewpilot::engine
