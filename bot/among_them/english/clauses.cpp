// Cuts words into clauses, and finds how much of each the speaker asserts.
#include <algorithm>
#include <utility>
#include "bot/among_them/english/stages.h"

namespace crewpilot::among_them::english {
namespace {

// Whether a new clause starts between two words that have no punctuation between them.
bool runs_on(const Word& last, std::span<const Word> rest) {
  constexpr std::string_view kEndsClause = "SUS|SHADY|IMPOSTER|CLEAR|VENT|VENTED|BODY|DEAD|ME";
  if (rest[0].is("I|THEY") || match("IT IS", rest) > 0)
    return last.is(kEndsClause) || last.is("NAME|THEM|WORD|KILL|LIED");
  if (last.is("NAME") && match("NOT? NAME", rest) > 0) return true;
  if (last.is("NAME") && match("VOTE NAME", rest) > 0) return last.players == rest[1].players;
  return (rest[0].is("VOTE") || match("NOT NAME", rest) + match("NAME IS|AUX", rest) > 0) &&
         last.is(kEndsClause);
}

// Each clause has all its words in `aside` at first. A question mark stays there as its last word.
std::vector<Clause> split(std::span<const Word> words) {
  std::vector<Clause> clauses = {{{"STOP"}}};
  const auto start = [&](const char* link) {
    if (!clauses.back().aside.empty()) clauses.push_back({{link}});
    if (!clauses.back().link.is("STOP|BUT") || Word{link}.is("BUT")) clauses.back().link = {link};
  };
  for (; !words.empty(); words = words.subspan(1)) {
    const Word& word = words[0];
    Words& so_far = clauses.back().aside;
    const bool is_in_quotation = !so_far.empty() && so_far.back().is("SAY") && word.is("COMMA|COLON");
    const bool is_label = word.is("COLON") && so_far.size() == 1;  // "Suspect: red"
    if (is_label && so_far[0].is("SUS")) so_far[0].tag = "SHADY";  // It is not the stock "sus red".
    if (is_in_quotation || is_label) continue;
    // In "red is clear, right?" the last clause is all filler.
    const bool is_tag = so_far.empty() && clauses.back().link.is("COMMA");
    if (word.is("QUERY") && (is_tag || !so_far.empty()))
      clauses.end()[is_tag ? -2 : -1].aside.push_back(word);
    if (word.is("STOP|QUERY")) {
      start("STOP");
    } else if (word.is("AND|BUT|BECAUSE")) {
      start(word.tag.c_str());
    } else if (word.is("COMMA|COLON") || match("OR I|YOU", words) > 0) {
      start("COMMA");
    } else {
      if (!so_far.empty() && runs_on(so_far.back(), words)) start("COMMA");
      clauses.back().aside.push_back(word);
    }
  }
  return clauses;
}

bool starts_question(std::span<const Word> words, std::size_t at) {
  const auto fits = [&](std::string_view pattern) { return match(pattern, words.subspan(at)); };
  if (fits("WHO|ASK|ANYONE") > 0) return at == 0 || !words[at - 1].is("KILL|KILLED");
  if (at > 0) return !words[at - 1].is("I|NAME") && fits("AUX NOT? NAME|THEY|YOU|I|OTHER") > 0;
  // "wasn't red" is a statement, but "wasn't red there" is a question.
  const std::size_t opening = fits("IS|ARE|AUX NOT? NAME|OWNER|THEY|YOU|I|IT|THAT|OTHER");
  return opening > 0 && opening < words.size();
}

// Whether the word takes the rest of its clause out of the speaker's voice.
bool starts_aside(std::span<const Word> words, std::size_t at) {
  const Word& word = words[at];
  if (word.is("IF|UNLESS|UNSURE|OR") || starts_question(words, at)) return true;
  // A verb that it does not know may report speech: "red alleges that blue vented".
  if (at == 1 && words[0].is("NAME|THEY") && match("WORD THAT|NAME|THEY|IT", words.subspan(1)) > 0)
    return true;
  if (match("OWNER|THEIR WORD|STORY IS THAT|NAME|THEY", words.subspan(at)) > 0)
    return true;  // "red's theory is"
  if (!word.is("SAY|SEE|FOUND|THINK|BELIEVE|KNOW")) return false;
  bool is_negated = false;
  for (; at > 0 && words[at - 1].is("NOT|AUX|IS|ARE|BE|LIKELY|SURELY"); --at)
    is_negated = is_negated || words[at - 1].is("NOT");
  if (is_negated && !word.is("THINK|BELIEVE")) return true;
  if (word.is("SAY")) return at == 0 || !words[at - 1].is("I");
  return at > 0 && words[at - 1].is("NAME|THEY|YOU|OTHER");
}

// Puts the asserted words in the form that the grammar's rules are written for.
void assert_words(std::span<const Word> words, Clause& clause) {
  int negations = 0;
  bool takes_a_stand = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Word word = words[i];
    const bool is_last =
        std::ranges::all_of(words.subspan(i + 1), [](const Word& w) { return w.is("NOT|TOO"); });
    const bool believes_a_player =
        word.is("BELIEVE") &&
        i + 1 + match("NAME|THEM|OWNER|THEIR STORY?", words.subspan(i + 1)) == words.size();
    if (word.is("NOT")) {
      ++negations;
    } else if (word.is("THINK|BELIEVE|LIKELY|SURELY|KNOW|SAY") && !believes_a_player) {
      clause.is_hedged = clause.is_hedged || word.is("THINK|BELIEVE|LIKELY");
      takes_a_stand = true;
      if (!clause.words.empty() && clause.words[0].is("I") && clause.words.size() <= 2) clause.words.clear();
    } else if (!word.is("AUX|THAT") || (is_last && word.is("AUX"))) {
      if (word.is("IS|ARE|AUX")) word.tag = "BE";
      word.negations = std::exchange(negations, 0);
      clause.words.push_back(word);
    }
  }
  // "definitely red" means "it is red".
  if (takes_a_stand && clause.aside.empty() && clause.words.size() == 1 && clause.words[0].is("NAME"))
    clause.words.insert(clause.words.begin(), {{"IT"}, {"BE"}});
  clause.words.push_back({.tag = clause.aside.empty() ? "$" : "WORD", .negations = negations});
}

void mark_pronouns(Words& words) {
  for (Word& word : words) {
    word.is_pronoun = word.is("THEY|THEM|THEIR");
    if (word.is("THEY|THEM|YOU|OTHER|ANYONE")) word.tag = "NAME";
    if (word.is("THEIR")) word.tag = "OWNER";
  }
}

}  // namespace

std::vector<Clause> clauses_of(const Words& words) {
  std::vector<Clause> clauses = split(words);
  bool in_condition = false;  // It lasts to the end of the sentence, or a "but".
  bool in_aside = false;      // It lasts through an "and" or a "because".
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    Clause& clause = clauses[i];
    const Words all = std::exchange(clause.aside, {});
    if (all.empty()) continue;
    in_condition = in_condition && !clause.link.is("STOP|BUT");
    in_aside = in_aside && clause.link.is("AND|BECAUSE") && !all[0].is("I|THATS|THAT");
    std::size_t asserted = 0;
    while (!in_condition && !in_aside && asserted < all.size() && !starts_aside(all, asserted)) ++asserted;
    in_aside = asserted < all.size();
    const auto has = [&](std::string_view tags) {
      return std::ranges::any_of(all, [&](const Word& word) { return word.is(tags); });
    };
    in_condition = in_condition || has("IF|UNLESS");

    // Some words cast doubt backward: "red sus?", "vote red if he lies", "blue vented, says red".
    const bool asks = has("QUERY") && !(in_aside && starts_question(all, asserted));
    const bool names_a_source = match("IF|SAY NAME", all) + match("NAME SAY", all) == all.size();
    const bool doubts_all = asks || (in_aside && asserted > 0 && all[asserted].is("IF|UNLESS|OR"));
    const bool ends_sentence = i + 1 == clauses.size() || clauses[i + 1].link.is("STOP");
    if (doubts_all) asserted = 0;
    if (doubts_all || (names_a_source && ends_sentence) || all[0].is("OR")) {
      for (std::size_t k = i; k > 0 && clauses[k].link.is(k == i && !doubts_all ? "AND|COMMA" : "AND"); --k) {
        Clause& earlier = clauses[k - 1];
        if (earlier.words.empty() || all[0].is("I")) break;
        earlier.aside.insert(earlier.aside.begin(), earlier.words.begin(), earlier.words.end());
        earlier.words.clear();
      }
    }
    clause.aside.assign(all.begin() + asserted, all.end());
    assert_words(std::span(all).first(asserted), clause);
    mark_pronouns(clause.words);
    mark_pronouns(clause.aside);
  }
  return clauses;
}

}  // namespace crewpilot::among_them::english
