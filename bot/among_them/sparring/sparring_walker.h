// How a sparring player works, flees and kills. It shares no tactics with the default policy, which it is
// there to test.
#pragma once

#include "bot/among_them/policy.h"
#include "bot/among_them/sparring/temperament.h"

namespace crewpilot::among_them {

class SparringWalker {
 public:
  Intent decide(const Situation& now, const Temperament& self);

 private:
  std::optional<Intent> raise_alarm(const Situation& now, const Temperament& self);
  std::optional<Intent> hunt(const Situation& now, const Temperament& self);
  void choose_task(const Situation& now);
  void choose_fake(const Situation& now, int fake_ticks);

  int round_ = 0;
  std::optional<int> station_;
  int steps_ = 0;
  int ticks_faking_ = 0;
  int tasks_done_ = 0;  // By the whole crew.
  int running_until_ = 0;
  bool was_ready_ = false;
  bool wants_button_ = false, has_called_ = false;
};

}  // namespace crewpilot::among_them
