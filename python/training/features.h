// What a bot sees and believes, as a row of numbers from -1 to 1. docs/training.md describes each.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

inline constexpr int kListedTasks = 8;

struct ListedTask {
  int distance = 0, station = 0;
  friend auto operator<=>(const ListedTask&, const ListedTask&) = default;
};
using ListedTasks = boost::container::static_vector<ListedTask, kListedTasks>;
// The nearest of its unfinished tasks, nearest first. An imposter has none, so it gets the nearest stations.
ListedTasks listed_tasks(const Situation& now);

int feature_count();
std::vector<std::string> feature_names(const Roster& roster);
// `row` has room for feature_count().
void write_features(const Situation& now, float* row);

}  // namespace crewpilot::among_them
