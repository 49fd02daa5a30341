// Finds what each clause says of whom, by the rules of grammar.h.
#pragma once

#include "bot/among_them/deduction/chat.h"
#include "bot/among_them/english/clauses.h"

namespace crewpilot::among_them::english {

struct Claim {
  Statement statement;
  bool is_verdict = false;  // "red is clear" is a verdict. "red was with me" is only a circumstance.
  int turns = 0;            // How many times the speaker has said "but" before it.
};

// In the order said. None is about a player whom the speaker calls dead.
std::vector<Claim> claims_in(const std::vector<Clause>& clauses);

}  // namespace crewpilot::among_them::english
