// A policy that carries out a numbered goal. docs/training.md lists them.
#pragma once

#include "python/training/features.h"

namespace crewpilot::among_them {

struct Goals {
  static constexpr int kWait = 0, kDefault = 1, kSkip = 2, kReport = 3, kButton = 4;
  static constexpr int kFirstTask = 5, kFirstPlayer = kFirstTask + kListedTasks;
  static constexpr int kCount = kFirstPlayer + kColorCount;
};
std::vector<std::string> goal_names(const Roster& roster);

// It reads `goal` at each decision, so that must outlive it.
std::unique_ptr<Policy> make_goal_policy(Role role, const int& goal);

}  // namespace crewpilot::among_them
