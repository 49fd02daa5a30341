// Picks the station to go to next, and sticks to it.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class TaskChooser {
 public:
  // The first stop of the best tour of the stations known to be ours; with none known, the nearest that may
  // be. Nothing when every station is ruled out or banned.
  std::optional<Intent> choose(const Situation& now);

 private:
  std::optional<int> target_;
  std::vector<int> candidates_;  // Those that the target was chosen from.
  std::vector<Weighed> scores_;
  int round_ = 0;
};

}  // namespace crewpilot::among_them
