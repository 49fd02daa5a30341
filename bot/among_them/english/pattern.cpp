#include "bot/among_them/english/pattern.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace crewpilot::among_them::english {

std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), front.size() + 1));
  return front;
}

bool Word::is(std::string_view choices) const {
  const auto look_alike = [](char a, char b) { return (a == 'l' ? 'i' : a) == (b == 'l' ? 'i' : b); };
  while (!choices.empty()) {
    const std::string_view choice = take_until('|', choices);
    if (choice.size() == tag.size() && std::ranges::equal(choice, tag, look_alike)) return true;
  }
  return false;
}

// It follows every reading at once, so nothing is tried twice.
std::size_t match(std::string_view pattern, std::span<const Word> words) {
  const std::size_t most = std::min<std::size_t>(words.size(), 31);
  std::uint32_t lengths = 1;  // Bit n says that the pattern so far fits the first n words.
  while (!pattern.empty()) {
    std::string_view choices = take_until(' ', pattern);
    if (choices.empty()) continue;
    const bool repeats = choices.ends_with('*');
    const bool is_optional = repeats || choices.ends_with('?');
    if (is_optional) choices.remove_suffix(1);
    std::uint32_t longer = is_optional ? lengths : 0;
    const std::uint32_t& starts = repeats ? longer : lengths;
    for (std::size_t n = 0; n < most && starts >> n != 0; ++n) {
      if ((starts >> n & 1) != 0 && words[n].is(choices)) longer |= 2U << n;
    }
    if (longer == 0) return 0;
    lengths = longer;
  }
  return std::bit_width(lengths) - 1;
}

}  // namespace crewpilot::among_them::english
