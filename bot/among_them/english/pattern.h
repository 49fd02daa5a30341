// The words of a message, and the patterns that the lexicon and the grammar match them with.
#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crewpilot::among_them::english {

using Players = std::bitset<256>;  // By Color.

struct Word {
  std::string tag;  // Its class in lexicon.h, in capitals. Until it is looked up, its spelling in lower case.
  Players players;  // Whom it names.
  bool is_choice = false;   // "red or blue"
  bool is_pronoun = false;  // It names whoever was last spoken of.
  int negations = 0;        // How many "not"s stood just before it.

  // `choices` is like "NAME|OWNER". An i matches an l, since the game's font has one picture for I and l.
  [[nodiscard]] bool is(std::string_view choices) const;
};
using Words = std::vector<Word>;

// Removes the text up to the first separator, and the separator, and returns that text.
std::string_view take_until(char separator, std::string_view& text);

// The most words from the front, up to 31, that fit the pattern, or 0. A pattern is a row of choices with
// spaces between them. One that ends in ? is optional, and one that ends in * may also repeat.
std::size_t match(std::string_view pattern, std::span<const Word> words);

}  // namespace crewpilot::among_them::english
