// Works out which names belong together, and who is being spoken to.
#include <algorithm>
#include "bot/among_them/english/stages.h"

namespace crewpilot::among_them::english {
namespace {

constexpr std::string_view kTakesObject =
    "KILL|KILLED|VOTE|VOTED|SUSPECT|TRUST|VOUCH|FOLLOW|FOLLOWED|BY|ON|WITH|NEAR|PREP|IS|ARE|BE";
constexpr std::string_view kTakesSubject =
    "IS|ARE|BE|AUX|NOT|SUS|SHADY|IMPOSTER|LIED|KILLED|VENTED|FAKED|SELFREPORT|FOLLOWED|CLEAR|CLEARED|GOOD|"
    "ALIBI|"
    "DEAD|SAY|SEE|FOUND|VOTED|UNSURE|LIKELY";

// How many words at the front are one list. It may end early, where the next clause starts: in "I trust red
// and blue is sus", blue is not trusted.
std::size_t list_length(std::span<const Word> words, const Word& before) {
  std::vector<std::size_t> ends = {1};  // After each name.
  Players listed = words[0].players;
  while (const std::size_t more = match("COMMA? AND|OR? NAME", words.subspan(ends.back()))) {
    const Players& next = words[ends.back() + more - 1].players;
    if ((listed & next).any()) return ends.back();
    listed |= next;
    ends.push_back(ends.back() + more);
  }
  const Word& after = words[ends.back()];
  if (before.is("NOT") && ends.size() == 2 && words[1].is("COMMA")) return 1;  // "not red, blue"
  if (ends.size() == 1 || !after.is(kTakesSubject)) return ends.back();
  const std::size_t all_but_last = ends[ends.size() - 2];
  const bool has_conjunction = words[ends.back() - 2].is("AND|OR");
  const bool is_object = before.is(kTakesObject) || (before.is("SEE|FOUND|WORD") && after.is("IS"));
  if (is_object && !words[ends.back() - 2].is("OR")) {
    const auto comma = std::ranges::find_if(ends, [&](std::size_t end) { return words[end].is("COMMA"); });
    if (after.is("IS") || !has_conjunction) return all_but_last;
    return comma != ends.end() ? *comma : after.is("ARE") ? 1 : all_but_last;
  }
  // "red, blue is sus" is said to red.
  const bool is_plural = after.is("ARE") || (after.is("SUS|CLEAR") && !before.is("NOT|SEE|SUS|CLEAR|WORD"));
  return has_conjunction || is_plural ? ends.back() : all_but_last;
}

}  // namespace

Words group_names(const Words& words) {
  Words grouped = {{"STOP"}};
  Players addressed;
  for (std::span<const Word> rest = words; !rest.empty();) {
    Word word = rest[0];
    const std::size_t length = word.is("NAME") ? list_length(rest, grouped.back()) : 1;
    for (const Word& part : rest.first(length)) {
      word.players |= part.players;
      word.is_choice = word.is_choice || part.is("OR");
    }
    rest = rest.subspan(length);
    if (word.is("YOU")) {
      // "you are lying, red"
      const std::size_t to_name =
          match("ARE? SUS|SHADY|IMPOSTER|KILLER|LIED|VENT|VENTED COMMA? NAME STOP", rest);
      word.players = to_name > 0 ? rest[to_name - 2].players : addressed;
    }
    if (!word.is("NAME")) {
      grouped.push_back(word);
      continue;
    }
    const auto follows = [&](std::string_view pattern, std::size_t count) {
      return grouped.size() >= count && match(pattern, std::span(grouped).last(count)) == count;
    };
    if (follows("STOP|QUERY", 1) && rest[0].is("COMMA|I|YOU|ASK")) addressed = word.players;
    if (follows("STOP|QUERY|COMMA|BUT|BECAUSE I|ME AND", 3)) {
      grouped.resize(grouped.size() - 2);
      word.tag = "WE";
    } else if (!grouped.back().is(kTakesObject) &&
               match("AND I|ME ARE|WORKING|SEE|FOUND|WORD|BE|AUX", rest) > 0 &&
               !grouped.back().is("SEE|FOUND|WORD")) {
      rest = rest.subspan(2);
      word.tag = "WE";
    } else if (rest[0].is("WHO|THAT|THATS") && (follows("IT IS", 2) || follows("IT IS NOT", 3))) {
      // "it was red who died" says only that red died.
      const auto it = grouped.end() - (follows("NOT", 1) ? 3 : 2);
      grouped.erase(it, it + 2);
      if (!rest[0].is("THATS")) rest = rest.subspan(1);
    } else if (rest[0].is("WHO") && grouped.back().is(kTakesObject)) {
      grouped.insert(grouped.end(), {word, {"AND"}});
      rest = rest.subspan(1);
    }
    grouped.push_back(word);
  }
  return grouped;
}

}  // namespace crewpilot::among_them::english
