#include "bot/among_them/suspicion.h"

namespace crewpilot::among_them {
namespace {

constexpr int kProof = 100;
constexpr int kEyewitness = 2;

// By speaker.
std::array<std::optional<Accusation>, kColorCount> accusations(const Beliefs& beliefs) {
  std::array<std::optional<Accusation>, kColorCount> last;
  if (!beliefs.meeting) return last;
  for (const ChatLine& line : beliefs.meeting->transcript.lines()) {
    if (line.speaker == beliefs.self) continue;
    if (const std::optional<Accusation> said = accusation_in(line.text)) last[line.speaker] = said;
  }
  return last;
}

std::string in_room(const MapSource& map, WorldPos where) {
  const std::string_view room = map.room_at(where);
  return room.empty() ? "" : fmt::format(" in {}", room);
}

}  // namespace

std::array<int, kColorCount> hearsay(const Beliefs& beliefs) {
  std::array<int, kColorCount> scores{};
  for (const std::optional<Accusation>& said : accusations(beliefs)) {
    if (said && said->suspect != beliefs.self) scores[said->suspect] += said->witnessed ? kEyewitness : 1;
  }
  return scores;
}

std::array<int, kColorCount> guilt(const Beliefs& beliefs) {
  std::array<int, kColorCount> scores = hearsay(beliefs);
  for (const Clue& clue : beliefs.clues) scores[clue.suspect] += clue.is_proof() ? kProof : 1;
  const auto said = accusations(beliefs);
  for (int speaker = 0; speaker < kColorCount; ++speaker) {
    if (said[speaker] && said[speaker]->witnessed && said[speaker]->suspect == beliefs.self)
      scores[speaker] += kEyewitness;
  }
  return scores;
}

const Clue* find_proof(const Beliefs& beliefs) {
  const auto found = std::ranges::find_if(
      beliefs.clues, [&](const Clue& clue) { return clue.is_proof() && !beliefs.people[clue.suspect].dead; });
  return found == beliefs.clues.end() ? nullptr : &*found;
}

Ballot ballot_from(const Situation& now, const std::array<int, kColorCount>& scores,
                   std::string_view reason) {
  Ballot ballot{.final = now.beliefs.tick - now.beliefs.meeting->began >= now.settings.listen_ticks,
                .why = {"skip", "nobody stands out"}};
  const VoteView& view = now.seen.vote;
  int highest = now.settings.guilt_needed - 1;
  for (int seat = 0; seat < std::ssize(view.seats); ++seat) {
    const Color color = view.seats[seat].color;
    if (!view.seats[seat].alive || seat == view.own_seat || color == now.beliefs.self) continue;
    ballot.why.scores.push_back({color, scores[color]});
    // Between two who are proven, either will do, and every witness picks the same one.
    if (scores[color] == highest && highest < kProof) ballot.seat = kSkipVote;
    if (scores[color] > highest) std::tie(ballot.seat, highest) = std::pair{seat, scores[color]};
  }
  if (ballot.seat != kSkipVote) std::tie(ballot.why.stage, ballot.why.reason) = std::pair{"vote", reason};
  return ballot;
}

std::string testimony(const Beliefs& beliefs, const MapSource& map) {
  if (const Clue* proof = find_proof(beliefs)) {
    const std::string deed =
        proof->kind == Clue::Kind::kKill ? fmt::format("kill {}", kColorNames[proof->victim]) : "vent";
    return fmt::format("saw {0} {1}{2}. {0} sus", kColorNames[proof->suspect], deed,
                       in_room(map, proof->where));
  }
  if (beliefs.bodies.empty()) return alibi(beliefs);
  const Figure& body = beliefs.bodies.back();
  std::string found = fmt::format("{} is dead{}", kColorNames[body.color], in_room(map, body.position));
  const auto is_bystander = [&](const Clue& clue) {
    return clue.kind == Clue::Kind::kNearBody && clue.victim == body.color &&
           !beliefs.people[clue.suspect].dead;
  };
  if (std::ranges::count_if(beliefs.clues, is_bystander) != 1) return found;
  return fmt::format("{0}, {1} was next to them. {1} sus", found,
                     kColorNames[std::ranges::find_if(beliefs.clues, is_bystander)->suspect]);
}

std::string alibi(const Beliefs& beliefs) {
  return beliefs.rooms_visited.empty() ? "" : fmt::format("I was in {}", beliefs.rooms_visited.back());
}

}  // namespace crewpilot::among_them
