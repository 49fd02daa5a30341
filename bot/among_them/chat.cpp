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

std::optional<Statement> accusation_in(std::span<const std::string> words) {
  using Kind = Statement::Kind;
  std::optional<Color> last_named;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<Color> next = i + 1 < words.size() ? color_named(words[i + 1]) : std::nullopt;
    // "red was killed" names a victim.
    const bool follows_name = i > 0 && color_named(words[i - 1]);
    if (follows_name && is_one_of(words[i], {"kill", "killed", "vent", "vented"}))
      return {{Kind::kWitness, *last_named}};
    const bool is_place = words[i] == "body" && i > 1 && is_one_of(words[i - 2], {"by", "near", "on", "at"});
    if (last_named && (is_place || is_one_of(words[i], {"fake", "faked", "faking"})))
      return {{Kind::kReasoned, *last_named}};
    if (is_one_of(words[i], {"sus", "vote"}) && next)
      return {{words[i] == "sus" ? Kind::kStock : Kind::kRumour, *next}};
    if (words[i] == "sus" && last_named) return {{Kind::kRumour, *last_named}};
    if (const std::optional<Color> named = color_named(words[i])) last_named = named;
  }
  return std::nullopt;
}

std::vector<Statement> statements_in_clause(std::span<const std::string> words) {
  const auto any = [&](std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, choices); });
  };
  const bool denies = any({"not", "no", "never", "isnt", "didnt", "dont", "wasnt", "arent"});
  const bool trusts = any({"clear", "safe", "innocent"});
  if (!denies && !trusts) {
    const std::optional<Statement> accusation = accusation_in(words);
    return accusation ? std::vector{*accusation} : std::vector<Statement>{};
  }
  // "I did not see red kill" says nothing either way.
  const bool only_denies = words.size() >= 2 && words[words.size() - 2] == "not" && color_named(words.back());
  std::vector<Statement> said;
  if (denies && !trusts && !only_denies && !any({"sus", "vote"})) return said;
  for (const std::string& word : only_denies ? words.last(1) : words) {
    const std::optional<Color> named = color_named(word);
    if (named)
      said.push_back({denies && trusts ? Statement::Kind::kRumour : Statement::Kind::kVouch, *named});
  }
  return said;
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

std::vector<Statement> statements_in(std::string_view message) {
  const std::vector<std::string> words = words_of(message);
  std::vector<Statement> found;
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find(start, words.end(), ".");
    for (const Statement said : statements_in_clause({start, end})) {
      const auto earlier = std::ranges::find(found, said.subject, &Statement::subject);
      if (earlier == found.end()) {
        found.push_back(said);
      } else {
        earlier->kind = std::min(earlier->kind, said.kind);
      }
    }
    start = end + 1;
  }
  return found;
}

}  // namespace crewpilot::among_them
