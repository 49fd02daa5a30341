// The suspicion that a watchful sparring player draws from how others move, apart from bodies and votes.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class Watchfulness {
 public:
  // For each decision in play.
  void look(const Situation& now);
  // In the points of SparringVoter. It is below zero for good company.
  [[nodiscard]] int score(Color color) const;

 private:
  // All in ticks, but for the count of tasks.
  struct Conduct {
    int in_sight = 0, on_heels = 0, loitering = 0;
    int standing = 0;  // Since they last moved.
    int tasks = 0;
  };
  std::array<Conduct, kColorCount> conduct_{};
};

}  // namespace crewpilot::among_them
