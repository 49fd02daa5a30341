#include "bot/among_them/tactics/speaker.h"

#include <fmt/core.h>

namespace crewpilot::among_them {
namespace {

constexpr double kWorthAccusing = 0.6;
constexpr double kWorthVouching = 0.13;
constexpr int kRoomToAccuse = 54;  // Characters for one more player who is clear, and then an accusation.

std::string in_room(const MapSource& map, WorldPos where) {
  const std::string_view room = map.room_at(where);
  return room.empty() ? "" : fmt::format(" in {}", room);
}

// Empty if it has no one thing to point to.
std::string_view reason_against(const Beliefs& beliefs, Color suspect) {
  const auto is_bystander = [&](const Clue& clue) { return clue.suspect == suspect; };
  if (std::ranges::any_of(beliefs.clues, is_bystander)) return "was by the body";
  return beliefs.fake_task_detector.has_faked(suspect) ? "faked a task" : "";
}

}  // namespace

const Clue* find_proof(const Beliefs& beliefs) {
  const auto found = std::ranges::find_if(
      beliefs.clues, [&](const Clue& clue) { return clue.is_proof() && !beliefs.people[clue.suspect].dead; });
  return found == beliefs.clues.end() ? nullptr : &*found;
}

std::string testimony(const Beliefs& beliefs, const MapSource& map, int fair_length) {
  if (const Clue* proof = find_proof(beliefs)) {
    const std::string deed =
        proof->kind == Clue::Kind::kKill ? fmt::format("kill {}", beliefs.name(proof->victim)) : "vent";
    return fmt::format("saw {0} {1}{2}. {0} sus", beliefs.name(proof->suspect), deed,
                       in_room(map, proof->where));
  }
  const ByColor own = beliefs.posterior.without_hearsay().solve(beliefs.lineup, beliefs.weights);
  std::string text;
  const auto add = [&](const std::string& sentence) { text += (text.empty() ? "" : ". ") + sentence; };
  if (!beliefs.bodies.empty()) {
    add(fmt::format("{} is dead{}", beliefs.name(beliefs.bodies.back().color),
                    in_room(map, beliefs.bodies.back().position)));
  }
  std::optional<Color> suspect;
  for (Color color = 0; color < kColorCount; ++color) {
    if ((beliefs.lineup.living & ~beliefs.lineup.crew & only(color)) == 0) continue;
    if (own[color] > (suspect ? own[*suspect] : kWorthAccusing)) suspect = color;
    if (own[color] > 0 && own[color] < kWorthVouching && std::ssize(text) + kRoomToAccuse <= fair_length)
      add(fmt::format("{} looks clear", beliefs.name(color)));
  }
  if (!suspect) return text.empty() ? alibi(beliefs) : text;
  const std::string_view reason = reason_against(beliefs, *suspect);
  if (!reason.empty()) add(fmt::format("{} {}", beliefs.name(*suspect), reason));
  add(fmt::format("{} sus", beliefs.name(*suspect)));
  return text;
}

std::string alibi(const Beliefs& beliefs) {
  return beliefs.rooms_visited.empty() ? "" : fmt::format("I was in {}", beliefs.rooms_visited.back());
}

}  // namespace crewpilot::among_them
