// Finds what each clause says of whom, by the rules of grammar.h.
#include <algorithm>
#include <utility>
#include "bot/among_them/english/stages.h"

#include "bot/among_them/english/grammar.h"

namespace crewpilot::among_them::english {
namespace {

bool is_negated(std::span<const Word> words) {
  int negations = 0;
  for (const Word& word : words) negations += word.negations;
  return negations % 2 == 1;
}

std::vector<Color> colors_of(const Players& players) {
  std::vector<Color> colors;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (players[i]) colors.push_back(static_cast<Color>(i));
  }
  return colors;
}

// Reads clauses in order, and remembers what pronouns and short answers refer to.
class ClaimReader {
 public:
  void read(const Clause& clause) {
    is_hedged_ = clause.is_hedged;
    has_topic_ = false;
    if (clause.link.is("BUT")) ++turns_;
    if (clause.link.is("STOP") && !accused_) subject_.reset();
    if (clause.link.is("BECAUSE")) give_a_reason();
    const Rule* const before = std::exchange(last_rule_, nullptr);
    if (!read_short_answer(clause, before)) read_words(clause);
    for (const Word& word : clause.aside) note(word);
    if (!clause.aside.empty() && !accused_) subject_.reset();
    is_first_ = is_first_ && clause.words.size() <= 1 && clause.aside.empty();
  }

  std::vector<Claim> finish() && {
    std::erase_if(claims_, [&](const Claim& claim) { return dead_[claim.statement.subject]; });
    return std::move(claims_);
  }

 private:
  [[nodiscard]] Players players_of(const Word& word) const { return word.is_pronoun ? topic_ : word.players; }

  // A pronoun after a clause that names two players could mean either.
  void note(const Word& word) {
    if (!word.is("NAME|OWNER|WE") || word.is_pronoun) return;
    const bool is_second = std::exchange(has_topic_, true) && topic_ != word.players;
    topic_ = is_second || word.is_choice ? Players() : word.players;
  }

  void give_a_reason() {
    if (last_rule_ == nullptr) return;
    for (Claim& claim : claims_) {
      Statement& said = claim.statement;
      if (subject_[said.subject] && said.kind == Statement::Kind::kRumour)
        said.kind = Statement::Kind::kReasoned;
    }
  }

  // "blue too", "blue isn't" and "not blue" take their verb from the clause before.
  bool read_short_answer(const Clause& clause, const Rule* before) {
    const auto is_all = [&](std::string_view pattern) { return match(pattern, clause.words) > 0; };
    const bool negated = is_negated(clause.words);
    if (is_all("NAME $") && negated && (is_first_ || clause.link.is("STOP"))) {
      add(kInnocent, clause.words[0], negated);
    } else if (before && (is_all("NAME BE? TOO $") || is_all("LIKEWISE NAME $"))) {
      add(was_negated_ ? before->negated : before->meaning, clause.words[is_all("NAME") ? 0 : 1], negated);
    } else if (before && negated != was_negated_ && is_all(negated ? "NAME BE? $" : "NAME BE $")) {
      // In "red killed blue, not green", green may be a killer or a victim.
      const bool has_victim = !claims_.empty() && claims_.back().statement.victim;
      if (has_victim && before->subject == kFirst && is_all("NAME $")) return true;
      add(negated ? before->negated : before->meaning, clause.words[0], negated);
    } else {
      return false;
    }
    return true;
  }

  void read_words(const Clause& clause) {
    Words words = {{clause.link.is("AND") ? "&" : "^", subject_}};
    for (Word word : clause.words) {
      has_body_ = has_body_ || word.is("BODY|DEAD");
      if (word.is("BYIT")) word.tag = has_body_ ? "ATBODY" : "WORD";
      // In "there is a body, it's red", red may be the victim.
      if (word.is("IT") && has_body_ && dead_.none() && claims_.empty() && !is_hedged_) word.tag = "WORD";
      words.push_back(word);
    }
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::span<const Word> rest = std::span(words).subspan(at);
      const Rule* rule =
          std::ranges::find_if(kRules, [&](const Rule& r) { return match(r.pattern, rest) > 0; });
      if (rule != std::end(kRules)) {
        const std::size_t length = match(rule->pattern, rest);
        apply(*rule, rest.first(length));
        // Whoever was accused is the subject of what follows. No rule fits a "^" alone, so this moves on.
        at += length - 1;
        if (accused_ && subject_.any()) words[at--] = {"^", subject_};
        continue;
      }
      // What follows a "not" that no rule accounts for may mean anything.
      if (rest[0].negations > 0) {
        for (const Word& word : rest) note(word);
        subject_.reset();
        return;
      }
      const bool is_subject = at > 0 && words[at - 1].is("^|&|SEE|FOUND");
      if (is_subject && rest[0].is("NAME|I|WE")) {
        subject_ = rest[0].is("NAME") ? players_of(rest[0]) : Players();
        accused_ = false;
      }
      note(rest[0]);
    }
  }

  void apply(const Rule& rule, std::span<const Word> words) {
    Words people;
    for (const Word& word : words) {
      if (word.is("NAME|OWNER|WE|^|&")) people.push_back(word);
    }
    if (rule.subject == kLast) std::ranges::reverse(people);
    const bool negated = is_negated(words);
    const Meaning& meaning = negated ? rule.negated : rule.meaning;
    if (meaning.kind) {
      last_rule_ = &rule;
      was_negated_ = negated;
    }
    if (people.empty()) {
      subject_.reset();
    } else if (meaning.kind) {
      const bool names_victim = meaning.needs_death && people.size() > 1 && !people[1].is_pronoun;
      add(meaning, people[0], negated, names_victim ? people[1].players & ~players_of(people[0]) : Players());
    } else if (meaning.needs_death) {
      if (people[0].is_pronoun) return;
      dead_ |= subject_ = people[0].players;
      accused_ = false;
    } else {
      for (const Word& word : words) note(word);
      if (!words[0].is("PREP|NEAR|WITH|BY")) subject_.reset();
    }
  }

  void add(const Meaning& meaning, const Word& who, bool negated, const Players& victims = {}) {
    // "not red or blue" is about both, but "red or blue" is about neither.
    topic_ = subject_ = who.is_choice && !negated ? Players() : players_of(who);
    has_topic_ = true;
    if (!meaning.kind) return;
    accused_ = meaning.kind != Statement::Kind::kVouch;
    Statement said{is_hedged_ ? std::max(*meaning.kind, Statement::Kind::kReasoned) : *meaning.kind};
    said.needs_death = meaning.needs_death;
    if (victims.any()) said.victim = colors_of(victims)[0];
    dead_ |= victims;
    for (const Color color : colors_of(subject_)) {
      said.subject = color;
      claims_.push_back({said, meaning.is_verdict, turns_});
    }
    // The "not" of "red didn't kill blue and vent" may reach the next verb.
    if (negated && !accused_) subject_.reset();
  }

  std::vector<Claim> claims_;
  Players subject_;  // Who does a verb that has no subject of its own.
  Players topic_;    // Whom a pronoun means.
  Players dead_;
  const Rule* last_rule_ = nullptr;  // The last in this clause that made a claim.
  int turns_ = 0;
  bool was_negated_ = false;  // Of last_rule_.
  bool accused_ = false;      // The last claim accused subject_.
  bool has_topic_ = false;    // This clause has named someone.
  bool has_body_ = false;     // "it" may be a body.
  bool is_hedged_ = false;
  bool is_first_ = true;
};

}  // namespace

std::vector<Claim> claims_in(const std::vector<Clause>& clauses) {
  ClaimReader reader;
  for (const Clause& clause : clauses) reader.read(clause);
  return std::move(reader).finish();
}

}  // namespace crewpilot::among_them::english
