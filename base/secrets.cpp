#include "base/secrets.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <sstream>

namespace crewpilot {
namespace {

constexpr std::string_view kHidden = "***";
constexpr std::string_view kNameCharacters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
constexpr std::string_view kQuotes = "'\"";
constexpr std::string_view kEndsOfWord = " \t\r\n;&|<>)";
constexpr std::size_t kShortestKnown = 4;  // Hiding every "1" would only garble the text.

// `list` has a space on both sides of each word.
bool is_listed(std::string_view word, std::string_view list) {
  return list.find(std::string(" ").append(word).append(" ")) != std::string_view::npos;
}

// Splits a name into lower-case words, at any non-letter and before each capital of camelCase.
std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  unsigned char before = 0;
  for (const unsigned char c : name) {
    if (std::isalpha(c) != 0) {
      if (std::isalpha(before) == 0 || (std::islower(before) != 0 && std::isupper(c) != 0))
        words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    before = c;
  }
  return words;
}

bool is_secret_word(std::string_view word) {
  if (is_listed(word, " auth oauth authorization bearer cookie creds jwt pass pat pw pwd sig signature "))
    return true;
  if (word.ends_with('s')) word.remove_suffix(1);
  if (is_listed(word, " donkey hockey hotkey monkey turkey whiskey ")) return false;
  constexpr std::string_view kEndings[] = {"key",    "token",      "secret",    "password",
                                           "passwd", "passphrase", "credential"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return word.ends_with(ending); });
}

// Finds the secrets in a text. It does not track which quotes are open, since the text may be a sentence
// with apostrophes, or a command that has been cut short.
class SecretFinder {
 public:
  struct Span {
    std::size_t from = 0, to = 0;
  };

  explicit SecretFinder(std::string_view text) : text_(text) {}

  [[nodiscard]] std::vector<Span> all() const {
    std::vector<Span> spans;
    for (std::size_t at = find(kNameCharacters, 0); at < text_.size(); at = find(kNameCharacters, at)) {
      const Span name{at, skip(kNameCharacters, at)};
      std::optional<Span> secret = password_after(name);
      if (!secret && names_a_secret(text_of(name))) secret = value_of(name);
      if (secret && secret->from < secret->to) spans.push_back(*secret);
      at = secret ? secret->to : name.to;
    }
    return spans;
  }

  [[nodiscard]] std::string_view text_of(Span span) const {
    return text_.substr(span.from, span.to - span.from);
  }

 private:
  // These helpers accept any position, and return one within the text or at its end.
  [[nodiscard]] std::size_t find(std::string_view any, std::size_t from) const {
    return std::min(text_.find_first_of(any, from), text_.size());
  }
  [[nodiscard]] std::size_t skip(std::string_view any, std::size_t from) const {
    return std::min(text_.find_first_not_of(any, from), text_.size());
  }
  [[nodiscard]] bool is(std::size_t at, std::string_view any) const {
    return at < text_.size() && any.find(text_[at]) != std::string_view::npos;
  }
  [[nodiscard]] bool has(std::size_t at, std::string_view start) const {
    return at <= text_.size() && text_.substr(at).starts_with(start);
  }
  // Where the quote or bracket at `at` is closed.
  [[nodiscard]] std::size_t closing(std::size_t at) const {
    const char open = text_[at];
    const char close = open == '(' ? ')' : open == '[' ? ']' : open == '{' ? '}' : open;
    for (int depth = 1; ++at < text_.size();) {
      depth += text_[at] == close ? -1 : text_[at] == open ? 1 : 0;
      if (depth == 0) return at;
      if (text_[at] == '\\' && open != '\'') ++at;
    }
    return text_.size();
  }

  // In `user:password@host`, and in `scheme://token@host`. `name` is the scheme, or else the user.
  [[nodiscard]] std::optional<Span> password_after(Span name) const {
    const bool in_url = has(name.to, "://");
    if (!is(name.to, ":") || (is(name.from, "-") && !in_url)) return std::nullopt;
    constexpr std::size_t kLongest = 4096;
    const std::size_t user = in_url ? name.to + 3 : name.from;
    std::string_view rest = text_.substr(user, kLongest);
    rest = rest.substr(0, rest.find_first_of(" \t\r\n'\""));
    const std::size_t colon = rest.find(':');
    const std::size_t path = rest.find_first_of("/?");
    // A password may have a slash in it, but what follows a host or its port is a path.
    if (!in_url || path < colon || rest.find('@') < path ||
        rest.find_first_not_of("0123456789", colon + 1) == path)
      rest = rest.substr(0, path);
    const std::size_t mark = rest.rfind('@');
    if (mark == std::string_view::npos || has(user + mark, "@sha256:")) return std::nullopt;
    if (colon < mark) return Span{user + colon + 1, user + mark};
    return rest.starts_with("git@") ? std::nullopt : std::optional(Span{user, user + mark});
  }

  // Returns nullopt if no value follows the name, as when a sentence merely contains the word.
  [[nodiscard]] std::optional<std::size_t> start_of_value(Span name) const {
    const bool is_option = is(name.from, "-");
    const bool after_quote = is(name.from - 1, kQuotes);
    const std::size_t end = after_quote ? skip("\\'\"", name.to) : name.to;
    const std::size_t mark = skip(" \t", end);
    const std::size_t next = skip(" \t\r\n", mark + 1);
    if (is(mark, "=")) return mark == end && !is(next, kQuotes) ? mark + 1 : next;
    if (is(mark, ":") && !is(name.from - 1, "/")) {
      const std::string_view word = text_of(name);
      const bool is_header = word.starts_with("X-") || word.starts_with("x-") ||
                             is_listed(word, " Api-Key api-key Authorization authorization ");
      if ((next == mark + 1 && mark == end) || after_quote || is_header || is(name.from - 1, "{"))
        return next;
    }
    if (is_option && end > name.to && is(mark, ",")) return next;  // In a list of arguments.
    if (mark == end || !(is_option || is_listed(text_of(name), " Bearer bearer "))) return std::nullopt;
    const std::size_t word = has(mark, "\\\n") ? skip(" \t", mark + 2) : mark;
    const bool is_next_option = has(word, "--") || (is(word, "-") && find(" =", word) <= word + 2);
    return is_next_option || is(word, "(#:") ? std::nullopt : std::optional(word);
  }

  // A word as the shell reads it. A quote that nothing follows closes one that was opened before the word.
  [[nodiscard]] std::size_t end_of_word(std::size_t from, std::string_view ends) const {
    std::size_t at = from;
    for (; at < text_.size() && !is(at, ends); ++at) {
      if (is(at, kQuotes) && at > from && (at + 1 == text_.size() || is(at + 1, " \t\r\n;:,)]}"))) break;
      if (is(at, "'\"(")) at = closing(at);
      if (is(at, "\\")) ++at;
    }
    return std::min(at, text_.size());
  }

  [[nodiscard]] Span extent_of_value(Span name, std::size_t from) const {
    if (has(from, "\\\"")) return {from + 2, std::min(text_.find("\\\"", from + 2), text_.size())};
    const bool after_quote = is(name.from - 1, kQuotes);
    const bool is_field = after_quote && is(name.to, "\\'\"");
    if (is(from, kQuotes) && (is_field || has(closing(from) + 1, ", "))) return {from + 1, closing(from)};
    if (is(from, "[{") && is_field) return {from, std::min(closing(from) + 1, text_.size())};
    if (is_field) return {from, end_of_word(from, is(from - 1, "=") ? kEndsOfWord : " \t\r\n,}")};
    if (after_quote) {
      // All of 'NAME=two words' is the value, unless the quotes are around a whole command.
      const std::size_t to = std::max(closing(name.from - 1), from);
      if (to > from && text_of({from, to}).find("{url}") == std::string_view::npos)
        return {from, is(to + 1, kQuotes) ? end_of_word(to + 1, kEndsOfWord) : to};
    }
    const std::size_t to = end_of_word(from, is(name.from - 1, "?&") ? " \t\r\n&" : kEndsOfWord);
    return is(from, kQuotes) && closing(from) + 1 == to ? Span{from + 1, to - 1} : Span{from, to};
  }

  [[nodiscard]] std::optional<Span> value_of(Span name) const {
    std::optional<std::size_t> from = start_of_value(name);
    if (!from) return std::nullopt;
    const std::string_view first = text_of({*from, find(" \t", *from)});
    if (is_listed(first, " Basic Bearer Token basic bearer ")) from = skip(" \t", *from + first.size());
    // In our own messages these words follow a name such as "token", and are not its value.
    if (is(*from - 1, " ") && is_listed(first, " and is it or ")) return std::nullopt;
    if (has(*from, kHidden) || has(*from, "{url}")) return std::nullopt;
    const Span value = extent_of_value(name, *from);
    // "$NAME" says only where the secret is kept.
    const bool is_variable = is(value.from, "$") && is(value.from + 1, "{ABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
                             !is(value.from - 1, "'") &&
                             skip("{}_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", value.from + 1) >= value.to;
    return is_variable ? std::nullopt : std::optional(value);
  }

  std::string_view text_;
};

}  // namespace

bool names_a_secret(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  const auto has_any = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_listed(word, list); });
  };
  if (name == "PWD" || std::ranges::none_of(words, is_secret_word)) return false;
  const bool is_about_one = is_listed(
      words.back(), " budget count delay dir env file length limit mode path size sock timeout type ");
  const bool is_a_count = has_any(" tokens ") && has_any(" context input max min n num output total ");
  return !is_about_one && !is_a_count && !name.starts_with("--no-");
}

std::vector<std::string> secrets_in(std::string_view text) {
  const SecretFinder finder(text);
  std::vector<std::string> secrets;
  for (const SecretFinder::Span span : finder.all()) secrets.emplace_back(finder.text_of(span));
  return secrets;
}

std::string without_secrets(std::string_view text, const std::vector<std::string>& known) {
  std::string shown;
  std::size_t done = 0;
  for (const SecretFinder::Span span : SecretFinder(text).all()) {
    shown.append(text.substr(done, span.from - done)).append(kHidden);
    done = span.to;
  }
  shown.append(text.substr(done));
  for (const std::string& secret : known) {
    std::istringstream words(secret);
    for (std::string word; words >> word;) {
      if (word.size() < kShortestKnown) continue;
      for (auto at = shown.find(word); at != std::string::npos; at = shown.find(word, at + kHidden.size()))
        shown.replace(at, word.size(), kHidden);
    }
  }
  return shown;
}

}  // namespace crewpilot
