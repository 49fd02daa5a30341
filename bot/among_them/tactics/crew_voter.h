// How a crewmate votes: from conviction, unless the tally makes another ballot worth more.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

class CrewVoter {
 public:
  // For each frame of a vote. The ballot says nothing.
  Ballot vote(const Situation& now);

 private:
  ColorSet on_one_word_ = 0;                   // Those against whom there is little but one player's word.
  std::pair<int, int> sifted_on_{-1, 0};       // The meeting, and the posterior's revision.
  std::optional<Ballot> settled_;              // The last that was weighed against the tally.
  std::tuple<int, ColorSet, int> settled_on_;  // The meeting, who had voted, and the posterior's revision.
};

}  // namespace crewpilot::among_them
