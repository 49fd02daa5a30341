// Detects players who fake tasks: they stand at a station, and the task counter does not fall.
#pragma once

#include "bot/among_them/deduction/imposter_posterior.h"
#include "bot/among_them/deduction/rule_learner.h"
#include "maps/map_source.h"

namespace crewpilot::among_them {

class FakeTaskDetector {
 public:
  // For each pair of play frames in a row. `rate` is the crew's tasks a tick.
  void update(const PlayView& before, const PlayView& now, const MapSource& map, const RuleLearner& rules,
              double rate, ImposterPosterior& posterior);
  void forget_stands() { stands_ = {}; }
  // Whether they have stood at a station and left with no task done.
  [[nodiscard]] bool has_faked(Color color) const { return fakes_[color] > 0; }
  // The longest that another player was seen to take over a task. An imposter has no other way to time one.
  [[nodiscard]] std::optional<int> longest_task() const { return longest_task_; }

 private:
  struct Stand {
    int in_sight = 0;  // Frames in a row.
    int ticks = 0;     // For which they have been still.
    bool at_station = false;
    std::optional<int> fell_at;  // When, by `ticks`, the counter last fell at a time that fits their task.
    bool shares_fall = false;    // More players were due to finish then than the counter fell by.

    [[nodiscard]] bool saw_arrival() const;
  };

  // `longest` is the most that a real task could take, and `doubt` how far lost frames may put its timing
  // out.
  void judge(Color color, bool walked_off, int longest, int doubt, double rate, ImposterPosterior& posterior);

  std::array<Stand, kColorCount> stands_;
  std::array<int, kColorCount> fakes_{};
  std::optional<int> longest_task_;
};

}  // namespace crewpilot::among_them
