// Picks the station to go to next, and sticks to it.
#pragma once

#include <set>

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class TaskChooser {
 public:
  // The first stop of the best tour of the stations that are likely to be ours; with none, the nearest that
  // may be. Nothing when every station is ruled out or banned.
  std::optional<Intent> choose(const Situation& now);

 private:
  // Times the task in hand. Buttons reach the server late, so the bot leaves before it sees the task end.
  struct TaskTiming {
    int ticks = 0;                // For which the task has shown progress.
    std::optional<int> duration;  // Of a whole task, once one has been timed.
    int left_station = -1;        // It was left early, and should be done by `due`.
    int due = 0;
    bool has_failed = false;
  };

  void time_task(const Situation& now);
  void find_candidates(const Situation& now, bool any_possible);
  void rank(const Situation& now, bool is_guess);

  std::optional<int> target_;
  int next_ = -1;
  std::vector<int> candidates_, ranked_;  // Now, and when the target was chosen.
  std::set<int> doubted_;  // Stations that did not work where it stood, and may be smaller than mapped.
  Scores scores_;
  int round_ = 0;
  int changes_of_mind_ = 0;  // Since it last worked.
  TaskTiming timing_;
};

}  // namespace crewpilot::among_them
