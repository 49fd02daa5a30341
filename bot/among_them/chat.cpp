#include "bot/among_them/chat.h"

#include <cctype>
#include <initializer_list>

namespace crewpilot::among_them {
namespace {

// Lower-case words, with a two-word colour as one, and with "." for each end of a clause.
std::vector<std::string> words_of(std::string_view message) {
  std::vector<std::string> words;
  std::string word;
  for (const char c : std::string(message) + '.') {
    if (std::isalpha(static_cast<unsigned char>(c)) != 0) {
      word += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    } else if (c != '\'') {
      if (!words.empty() && color_named(words.back() + ' ' + word)) {
        words.back() += ' ' + word;
      } else if (!word.empty()) {
        words.push_back(word);
      }
      word.clear();
      if (std::string_view(".,;!?").find(c) != std::string_view::npos) words.emplace_back(".");
    }
  }
  return words;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::count(choices, word) != 0;
}

std::optional<Accusation> accusation_in_clause(std::span<const std::string> words) {
  const auto any = [&](std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, choices); });
  };
  if (any({"not", "no", "never", "isnt", "didnt", "dont", "wasnt"})) return std::nullopt;
  std::optional<Color> last_named;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<Color> next = i + 1 < words.size() ? color_named(words[i + 1]) : std::nullopt;
    // "red was killed" names a victim.
    const bool is_deed =
        is_one_of(words[i], {"kill", "killed", "vent", "vented"}) && i > 0 && color_named(words[i - 1]);
    if (is_deed) return Accusation{*last_named, true};
    if (is_one_of(words[i], {"sus", "vote"}) && next) return Accusation{*next};
    if (words[i] == "sus" && last_named) return Accusation{*last_named};
    if (const std::optional<Color> named = color_named(words[i])) last_named = named;
  }
  return std::nullopt;
}

}  // namespace

// What is on screen is some of the end of what was there before, and then the new messages. The longest such
// overlap is right unless the same words come again just as their first saying scrolls away.
void Transcript::update(const std::vector<ChatLine>& on_screen) {
  auto kept = static_cast<std::ptrdiff_t>(std::min(on_screen_, on_screen.size()));
  while (!std::equal(lines_.end() - kept, lines_.end(), on_screen.begin())) --kept;
  lines_.insert(lines_.end(), on_screen.begin() + kept, on_screen.end());
  on_screen_ = on_screen.size();
}

std::optional<Accusation> accusation_in(std::string_view message) {
  const std::vector<std::string> words = words_of(message);
  std::optional<Accusation> found;
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find(start, words.end(), ".");
    const std::optional<Accusation> here = accusation_in_clause({start, end});
    if (here && !(found && found->witnessed)) found = here;
    start = end + 1;
  }
  return found;
}

}  // namespace crewpilot::among_them
