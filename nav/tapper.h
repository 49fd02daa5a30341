// Presses the buttons that open, close and toggle things, for which one press too many is as bad as none.
#pragma once

#include <map>

#include "game/buttons.h"

namespace crewpilot {

// One press at a time: it is held briefly, and nothing follows until the screen has answered or cannot.
class Tapper {
 public:
  // `screen` is any number that the press is going to change.
  Buttons tap(Buttons button, int screen, int tick);
  // For every frame. Notes the answer, or that there is going to be none.
  void observe(int screen, int tick);

  [[nodiscard]] bool is_waiting() const { return !button_.none(); }
  // What to send while it is waiting.
  [[nodiscard]] Buttons held(int tick) const;
  // The input delay, as the last answer showed it.
  [[nodiscard]] int delay() const { return delay_; }

 private:
  Buttons button_;
  int screen_ = 0;
  int tick_ = 0;
  int delay_ = 0;
  bool is_measured_ = false;
};

// For games that take a choice made too soon after the last, and do nothing: no screen says how long is left.
class Cooldowns {
 public:
  void start(int item, int until) { until_[item] = until; }
  [[nodiscard]] bool is_ready(int item, int tick) const {
    const auto found = until_.find(item);
    return found == until_.end() || tick >= found->second;
  }

 private:
  std::map<int, int> until_;
};

}  // namespace crewpilot
