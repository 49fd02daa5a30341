// Cuts a message into words and phrases, and gives each its class.
#include <algorithm>
#include <map>
#include "bot/among_them/english/stages.h"

#include "bot/among_them/english/lexicon.h"

namespace crewpilot::among_them::english {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::size_t kLongestMessage = 1024;  // In bytes. The game passes on 320.
constexpr std::size_t kLongestWord = 24;
constexpr std::string_view kDeniable =
    "SUS|SHADY|IMPOSTER|KILLER|SUSPECT|LIED|FAKED|KILL|VENT|VENTED|VOTE|CLEAR|GOOD|ALIBI|TRUST";

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }

// In lower case, with "susss" as "sus", and with typographic quotes and dashes as plain ones.
std::string simplified(std::string_view message) {
  constexpr Respelling kMarks[] = {{"\u2019", "'"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\u2014", ","},
                                   {"\u2013", ","}, {" -", ","},      {"...", ","}};
  std::string text;
  while (!message.empty()) {
    const auto* mark =
        std::ranges::find_if(kMarks, [&](Respelling m) { return message.starts_with(m.from); });
    const char c = mark == std::end(kMarks) ? message[0] : mark->to[0];
    const std::size_t run = std::min(message.size(), message.find_first_not_of(message[0]));
    const bool is_drawn_out = run >= 3 && c > '9' && c != 'l' && c != 'I';  // "kill" may come as "KIII".
    text += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    message.remove_prefix(mark != std::end(kMarks) ? mark->from.size() : is_drawn_out ? run : 1);
  }
  return text;
}

void add_spelling(std::string_view typed, Words& words) {
  const Word whole{std::string(typed)};
  Word bare = whole;
  std::erase(bare.tag, '\'');
  const auto* known =
      std::ranges::find_if(kRespellings, [&](Respelling r) { return whole.is(r.from) || bare.is(r.from); });
  std::string_view spelling = known == std::end(kRespellings) ? bare.tag : known->to;
  while (!spelling.empty()) words.push_back({std::string(take_until(' ', spelling))});
}

Words spellings_in(std::string_view text) {
  constexpr Respelling kSigns[] = {{".;\n", "."},     {"!", "!"},  {"?", "QUERY"},
                                   {",()|", "COMMA"}, {":>", ":"}, {"=", "="},
                                   {"&+", "and"},     {"/", "or"}, {"\"", "QUOTE"}};
  Words words;
  while (!text.empty()) {
    const auto end = std::ranges::find_if(text, [](char c) { return !is_letter(c) && c != '\''; });
    const std::size_t length = end - text.begin();
    if (length > 0) add_spelling(text.substr(0, length), words);
    for (const Respelling sign : kSigns) {
      if (sign.from.find(text[0]) != std::string_view::npos) words.push_back({std::string(sign.to)});
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return words;
}

// A word class, and how many spellings it stands for.
struct Reading {
  Word word;
  std::size_t length = 0;
};

// "light blue" may be "lightblue" too, and "dark teal" may be "teal" if that is nobody else's name.
Reading name_at(std::span<const Word> words, Names names) {
  Reading best;
  const auto consider = [&](std::size_t player, const std::string& spelling) {
    for (const bool owns : {false, true}) {
      const std::size_t length = match(owns ? spelling + 's' : spelling, words);
      if (length > best.length) best = {{owns ? "OWNER" : "NAME", Players().set(player)}, length};
    }
  };
  const std::size_t count = std::min(names.size(), Players().size());
  for (std::size_t i = 0; i < count; ++i) {
    std::string name(names[i]);
    consider(i, name);
    if (name.ends_with("lime")) consider(i, "lime green");
    if (name.ends_with("navy")) consider(i, "navy blue");
    if (std::erase(name, ' ') > 0) consider(i, name);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (names[i].starts_with("dark ")) consider(i, std::string(names[i].substr(5)));
  }
  return best;
}

// The lexicon's phrases, one to an entry and in order, by each word that they can start with.
using PhraseIndex = std::multimap<std::string, WordClass>;

std::string index_key(std::string_view spelling) {
  std::string key(spelling);
  std::ranges::replace(key, 'l', 'i');
  return key;
}

PhraseIndex index_lexicon() {
  PhraseIndex index;
  for (auto [tag, phrases] : kLexicon) {
    while (!phrases.empty()) {
      const std::string_view phrase = take_until(',', phrases);
      std::string_view rest = phrase;
      for (bool is_optional = true; is_optional && !rest.empty();) {
        std::string_view choices = take_until(' ', rest);
        is_optional = choices.empty() || choices.ends_with('?');
        if (choices.ends_with('?')) choices.remove_suffix(1);
        while (!choices.empty()) index.emplace(index_key(take_until('|', choices)), WordClass{tag, phrase});
      }
    }
  }
  return index;
}

Reading reading_at(std::span<const Word> words, Names names) {
  static const PhraseIndex kIndex = index_lexicon();
  Reading best = name_at(words, names);
  for (auto [entry, end] = kIndex.equal_range(index_key(words[0].tag)); entry != end; ++entry) {
    const std::size_t length = match(entry->second.phrases, words);
    if (length > best.length) best = {{std::string(entry->second.tag)}, length};
  }
  return best;
}

// The game deletes a typographic dash, which leaves two words as one: "safeblue". Empty if it is not such.
Words unglued(const std::string& spelling, Names names) {
  if (spelling.size() > kLongestWord) return {};
  for (std::size_t cut = 3; cut + 3 <= spelling.size(); ++cut) {
    Words halves;
    add_spelling(spelling.substr(0, cut), halves);
    if (reading_at(halves, names).length == 0) continue;
    const std::size_t second = halves.size();
    add_spelling(spelling.substr(cut), halves);
    if (reading_at(std::span(halves).subspan(second), names).length > 0) return halves;
  }
  return {};
}

}  // namespace

Words words_of(std::string_view message, Names names) {
  Words spellings = spellings_in(simplified(message.substr(0, kLongestMessage)) + '.');
  Words words;
  bool is_quoted = false;
  bool follows_filler = false;
  for (std::size_t at = 0; at < spellings.size();) {
    Reading next = reading_at(std::span(spellings).subspan(at), names);
    if (spellings[at].is("QUOTE")) {
      is_quoted = !is_quoted;
      next = {{is_quoted ? "FILLER" : "UNSURE"}, 1};
    } else if (next.length == 0) {
      if (const Words halves = unglued(spellings[at].tag, names); !halves.empty()) {
        spellings.insert(spellings.erase(spellings.begin() + at), halves.begin(), halves.end());
        continue;
      }
      next = {{spellings[at].tag.ends_with("ly") ? "FILLER" : "WORD"}, 1};
    }
    at += next.length;
    // "red's sus" and "red's the killer" have an "is", but "red's killer" has none.
    if (!words.empty() && words.back().is("OWNER") &&
        !next.word.is("WORD|BODY|STORY|KILLER|KILL|VENT|VOTE|SUSPECT|STOP|COMMA")) {
      words.back().tag = "NAME";
      words.push_back({"IS"});
    }
    // "red is no liar" denies, but "no red vented" only objects.
    if (!words.empty() && words.back().is("NO")) {
      words.pop_back();
      if (next.word.is(kDeniable)) words.push_back({"NOT"});
    }
    // "red is right." must not become "red is."
    if (follows_filler && !words.empty() && words.back().is("IS") && next.word.is("STOP|COMMA|AND|BUT"))
      words.push_back({"WORD"});
    follows_filler = is_quoted || next.word.is("FILLER");
    if (!follows_filler) words.push_back(next.word);
  }
  words.push_back({"STOP"});
  return words;
}

}  // namespace crewpilot::among_them::english
