#include "bot/among_them/tactics/speaker.h"

#include <fmt/core.h>

namespace crewpilot::among_them {
namespace {

constexpr double kWorthAccusing = 0.6;
constexpr double kWorthVouching = 0.13;
constexpr int kAccusationsFrom = 28;  // Ticks.
constexpr int kMostLines = 3;         // In one meeting.

std::string in_room(const MapSource& map, WorldPos where) {
  const std::string_view room = map.room_at(where);
  return room.empty() ? "" : fmt::format(" in {}", room);
}

// One message is about one player: some listeners hear only the first colour, and others accuse every colour
// that they hear. It ends in "COLOUR sus", as the stock bots take the colour before the last "sus".
std::string accusation(const Beliefs& beliefs, const MapSource& map, const ByColor& own) {
  if (const Clue* proof = find_proof(beliefs)) {
    const std::string deed =
        proof->kind == Clue::Kind::kKill ? fmt::format("kill {}", beliefs.name(proof->victim)) : "vent";
    return fmt::format("saw {0} {1}{2}. {0} sus", beliefs.name(proof->suspect), deed,
                       in_room(map, proof->where));
  }
  std::optional<Color> suspect;
  for (Color color = 0; color < kColorCount; ++color) {
    const bool is_living = (beliefs.lineup.living & only(color)) != 0;
    if (is_living && own[color] > (suspect ? own[*suspect] : kWorthAccusing)) suspect = color;
  }
  if (!suspect) return {};
  std::string_view form = "{0} sus";
  if (beliefs.posterior.has(EvidenceKind::kTailed, *suspect)) form = "{0} was following me. {0} sus";
  if (beliefs.posterior.has(EvidenceKind::kFakeTask, *suspect)) form = "saw {0} fake a task. {0} sus";
  if (beliefs.posterior.has(EvidenceKind::kNearBody, *suspect)) form = "saw {0} by the body. {0} sus";
  return fmt::format(fmt::runtime(form), beliefs.name(*suspect));
}

std::string vouching(const Beliefs& beliefs, const ByColor& own, int fair_length) {
  std::string text;
  for (Color color = 0; color < kColorCount; ++color) {
    if ((beliefs.lineup.living & ~beliefs.lineup.crew & only(color)) == 0 || own[color] >= kWorthVouching)
      continue;
    const std::string more = fmt::format("{}{} looks clear", text.empty() ? "" : ". ", beliefs.name(color));
    if (std::ssize(text) + std::ssize(more) <= fair_length) text += more;
  }
  return text;
}

}  // namespace

const Clue* find_proof(const Beliefs& beliefs) {
  const auto found = std::ranges::find_if(
      beliefs.clues, [&](const Clue& clue) { return clue.is_proof() && !beliefs.people[clue.suspect].dead; });
  return found == beliefs.clues.end() ? nullptr : &*found;
}

Lines crew_lines(const Beliefs& beliefs, const MapSource& map, int fair_length) {
  const ImposterPosterior seen = beliefs.posterior.without([](const EvidenceItem& piece) {
    // Everyone saw these, so to repeat them would have them counted twice.
    using enum EvidenceKind;
    return piece.speaker || (piece.kind >= kImpossibleClaim && piece.kind <= kSkipped);
  });
  const ByColor own = seen.solve(beliefs.lineup, beliefs.weights);
  Lines lines{accusation(beliefs, map, own), answer(beliefs, alibi(beliefs)),
              vouching(beliefs, own, fair_length)};
  if (lines == Lines()) lines.back() = alibi(beliefs);
  return lines;
}

std::string answer(const Beliefs& beliefs, const std::string& alibi) {
  if (!beliefs.self || (beliefs.meeting->named_by[*beliefs.self] & ~only(*beliefs.self)) == 0) return {};
  return fmt::format("{} is clear{}{}", beliefs.name(*beliefs.self), alibi.empty() ? "" : ". ", alibi);
}

void Speaker::begin(const Situation& now) {
  next_turn_ = meeting_ + 2 * now.seen.vote.own_seat.value_or(0);
  said_.clear();
}

std::string Speaker::pick(const Situation& now) {
  const auto* line = std::ranges::find_if(
      lines_, [&](const std::string& text) { return !text.empty() && std::ranges::count(said_, text) == 0; });
  const int accusations_from = meeting_ + kAccusationsFrom + 2 * now.seen.vote.own_seat.value_or(0);
  if (line == lines_.end() || std::ssize(said_) >= kMostLines) return {};
  if (line->ends_with(" sus") && now.beliefs.tick < accusations_from) {
    next_turn_ = accusations_from;
    return {};
  }
  next_turn_ = now.beliefs.tick + now.settings.assumed.message_cooldown_ticks +
               now.navigator.motion().longest_delay() + 1;
  return said_.emplace_back(*line);
}

std::string alibi(const Beliefs& beliefs) {
  return beliefs.rooms_visited.empty() ? "" : fmt::format("I was in {}", beliefs.rooms_visited.back());
}

}  // namespace crewpilot::among_them
