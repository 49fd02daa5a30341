// The four stages of the chat reader, in order. Each has its own source file.
#pragma once

#include <span>

#include "bot/among_them/deduction/chat.h"
#include "bot/among_them/english/pattern.h"

namespace crewpilot::among_them::english {

// The words of a message, each with its class. There is no FILLER, and a STOP is last. A quotation is one
// UNSURE word.
Words words_of(std::string_view message, std::span<const std::string_view> names);

// Makes one NAME of a list such as "red, blue and green", and a WE of "red and I". Gives a YOU its player,
// and replaces the "who" of "red who vented".
Words group_names(const Words& words);

struct Clause {
  Word link;  // What came before it: STOP, COMMA, AND, BUT or BECAUSE.
  // What is asserted, and then a "$". Each NOT has become a count on the next word, any form of "to be" is
  // BE, and a pronoun is a NAME or an OWNER.
  Words words;
  Words aside;             // The rest: a question, a condition, a guess or another's words.
  bool is_hedged = false;  // "I think", "probably"
};

std::vector<Clause> clauses_of(const Words& words);

struct Claim {
  Statement statement;
  bool is_verdict = false;  // "red is clear" is a verdict. "red was with me" is only a circumstance.
  int turns = 0;            // How many times the speaker has said "but" before it.
};

// The claims, in the order said. None is about a player whom the speaker calls dead.
std::vector<Claim> claims_in(const std::vector<Clause>& clauses);

}  // namespace crewpilot::among_them::english
