// Why the bot suspects each player as much as it does.
#pragma once

#include "bot/among_them/beliefs.h"

namespace crewpilot::among_them {

// What one piece of evidence does to one player's odds.
struct Explanation {
  Color who = 0;
  EvidenceItem evidence;
  std::string text;
  double weight = 0;  // The natural logarithm of their odds, less what it would be without this piece.
};

// Oldest first. Hearsay may bear on both its speaker and its subject, and a death on everyone. Pieces that
// change next to nothing are left out. It solves the game once for each piece, so keep the answer until
// `beliefs.guilt` changes.
std::vector<Explanation> explain(const Beliefs& beliefs);

}  // namespace crewpilot::among_them
