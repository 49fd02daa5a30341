#include "bot/among_them/logging/mind.h"

#include <cmath>

#include "base/files.h"
#include "bot/among_them/deduction/explanation.h"
#include "bot/recording/intent.h"

namespace crewpilot::among_them {
namespace {

// Digits beyond these would be noise that does not compress.
double rounded(double value) { return std::round(value * 1000) / 1000; }

// Only those that are not zero.
std::vector<record::Score> suspicions_in(const Beliefs& beliefs) {
  std::vector<record::Score> suspicions;
  for (Color color = 0; color < kColorCount; ++color) {
    if (const double value = rounded(beliefs.guilt[color]); value != 0)
      suspicions.push_back({beliefs.name(color), value});
  }
  return suspicions;
}

// A Why does not say what its options are. Those of these stages are stations, and the others' are colours.
std::string option_name(std::string_view stage, int option, const MapSource& map, const Beliefs& beliefs) {
  if (stage == "task" || stage == "sweep" || stage == "fake") {
    const bool known = option >= 0 && option < std::ssize(map.stations);
    return known ? fmt::format("{} #{}", printable(map.stations[option].name), option)
                 : std::to_string(option);
  }
  return option >= 0 && option < kColorCount ? beliefs.name(static_cast<Color>(option))
                                             : std::to_string(option);
}

}  // namespace

record::Mind mind_of(const Observation& seen, const Beliefs& beliefs, int frame) {
  record::Mind mind{.screen = std::string(name_of(seen.screen)), .alive = beliefs.alive, .tick = seen.tick};
  if (beliefs.self) mind.self = beliefs.name(*beliefs.self);
  if (beliefs.role) mind.role = name_of(*beliefs.role);
  if (seen.screen == Screen::kPlaying) {
    mind.position = seen.play.position;
    mind.tasks_left = seen.play.tasks_left;
  }
  for (int station = 0; station < std::ssize(seen.claims); ++station) {
    if (seen.claims[station] >= Claim::kRadar) mind.tasks.push_back(station);
  }
  for (const Figure& body : beliefs.bodies)
    mind.sightings.push_back({beliefs.name(body.color), "body", body.position});
  for (Color color = 0; color < kColorCount; ++color) {
    const Person& person = beliefs.people[color];
    // To the bot, a colour that has no seat is as good as dead.
    if (person.dead && (beliefs.lineup.seated & only(color)) != 0) mind.dead.push_back(beliefs.name(color));
    if (!person.contact) continue;
    const int age = beliefs.tick - person.contact->tick;
    mind.sightings.push_back({beliefs.name(color), person.dead ? "ghost" : "player", person.contact->position,
                              age == 0 ? std::nullopt : std::optional(frame - age)});
  }
  mind.suspicions = suspicions_in(beliefs);
  return mind;
}

record::Mind mind_of(const PolicyBot& bot, int frame) {
  record::Mind mind = mind_of(bot.observation(), bot.beliefs(), frame);
  const Why& why = bot.why();
  const auto name = [&](int option) {
    return option_name(why.stage, option, bot.ship().source, bot.beliefs());
  };
  add_intent(why, bot.navigator(), name, mind);
  return mind;
}

const std::vector<record::Evidence>& ShownEvidence::update(const Beliefs& beliefs, int frame) {
  const std::tuple now{beliefs.game, beliefs.posterior.revision(), beliefs.solved_lineup};
  if (std::exchange(shown_, now) == now) return evidence_;
  evidence_.clear();
  for (Explanation& item : explain(beliefs)) {
    evidence_.push_back({beliefs.name(item.who), std::string(name_of(item.evidence.kind)),
                         std::move(item.text), std::max(0, frame - (beliefs.tick - item.evidence.tick)),
                         std::round(item.weight * 100) / 100});
  }
  return evidence_;
}

const std::vector<Cell>& FoundWalls::update(const Navigator& navigator) {
  constexpr int kReach = 12;  // Cells.
  constexpr std::size_t kMostKept = 256;
  const Overlay& overlay = *navigator.terrain().overlay;
  if (std::exchange(revision_, overlay.revision()) == overlay.revision()) return walls_;
  const auto is_wall = [&](Cell cell) { return overlay.at(cell).state == Occupancy::kWall; };
  const CellRect near = CellRect::around(to_cell(navigator.motion().now().position), kReach);
  std::erase_if(walls_, [&](Cell cell) { return near.contains(cell) || !is_wall(cell); });
  near.for_each([&](Cell cell) {
    if (is_wall(cell)) walls_.push_back(cell);
  });
  if (walls_.size() > kMostKept) walls_.erase(walls_.begin(), walls_.end() - kMostKept);
  return walls_;
}

}  // namespace crewpilot::among_them
