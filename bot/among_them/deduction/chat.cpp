#include "bot/among_them/deduction/chat.h"

#include "bot/among_them/english/stages.h"

namespace crewpilot::among_them {
namespace {

// Of claims that accuse and clear one player, a verdict outweighs a circumstance, and then what follows a
// "but" outweighs what came before it. If the two sides weigh the same, the message is unclear.
std::optional<Statement> verdict_on(Color subject, std::span<const english::Claim> claims) {
  std::optional<Statement> accusation;
  std::pair<int, int> against{-1, 0};
  std::pair<int, int> in_favour{-1, 0};
  for (const english::Claim& claim : claims) {
    const Statement& said = claim.statement;
    if (said.subject != subject) continue;
    const bool clears = said.kind == Statement::Kind::kVouch;
    std::pair<int, int>& weight = clears ? in_favour : against;
    weight = std::max(weight, {claim.is_verdict ? 1 : 0, claim.turns});
    if (clears) continue;
    if (!accusation) accusation = said;
    accusation->kind = std::min(accusation->kind, said.kind);
    accusation->needs_death = accusation->needs_death || said.needs_death;
    if (!accusation->victim) accusation->victim = said.victim;
  }
  if (against == in_favour) return std::nullopt;
  return against > in_favour ? accusation : Statement{Statement::Kind::kVouch, subject};
}

}  // namespace

// The screen shows the last few old messages, and then the new ones. This takes the longest overlap with the
// transcript, which is wrong only if a message is repeated just as its first copy scrolls away.
void Transcript::update(const std::vector<ChatLine>& on_screen) {
  auto kept = static_cast<std::ptrdiff_t>(std::min(on_screen_, on_screen.size()));
  while (!std::equal(lines_.end() - kept, lines_.end(), on_screen.begin())) --kept;
  lines_.insert(lines_.end(), on_screen.begin() + kept, on_screen.end());
  on_screen_ = on_screen.size();
}

std::vector<Statement> statements_in(std::string_view message, std::span<const std::string_view> names) {
  using namespace english;
  const std::vector<english::Claim> claims = claims_in(clauses_of(group_names(words_of(message, names))));
  std::vector<Statement> statements;
  Players judged;
  for (const english::Claim& claim : claims) {
    const Color subject = claim.statement.subject;
    if (judged[subject]) continue;
    judged.set(subject);
    if (const std::optional<Statement> verdict = verdict_on(subject, claims)) statements.push_back(*verdict);
  }
  return statements;
}

}  // namespace crewpilot::among_them
