// Cuts words into clauses, and finds how much of each the speaker asserts.
#pragma once

#include "bot/among_them/english/pattern.h"

namespace crewpilot::among_them::english {

struct Clause {
  Word link;  // What came before it: STOP, COMMA, AND, BUT or BECAUSE.
  // What is asserted, and then a "$". Each NOT has become a count on the next word, any form of "to be" is
  // BE, and a pronoun is a NAME or an OWNER.
  Words words;
  Words aside;             // The rest: a question, a condition, a guess or another's words.
  bool is_hedged = false;  // "I think", "probably"
};

std::vector<Clause> clauses_of(const Words& words);

}  // namespace crewpilot::among_them::english
