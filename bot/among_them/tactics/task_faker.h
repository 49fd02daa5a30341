// Stands at stations as a crewmate would, and leaves each just as the task counter falls.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class TaskFaker {
 public:
  // For every decision, whatever it turns out to be.
  void look(const Situation& now);
  // A station that a crewmate will probably see it at. Nothing on a ship with none.
  std::optional<Intent> next(const Situation& now);
  // It is standing at a station, and to leave now would show that it had no task there.
  [[nodiscard]] bool is_committed() const { return station_ && ticks_ > 0; }
  void rest() {
    station_.reset();
    ticks_ = 0;
  }

 private:
  void choose(const Situation& now);

  std::optional<int> station_;
  int last_station_ = -1;
  int ticks_ = 0;  // For which it has stood there.
  int tasks_done_ = 0;
  std::array<int, kColorCount> still_{};  // Ticks for which each has been seen standing.
  Scores scores_;
};

}  // namespace crewpilot::among_them
