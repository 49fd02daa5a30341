#include "bot/among_them/tactics/evasion.h"

namespace crewpilot::among_them {
namespace {

constexpr int kRunTicks = 24;      // After the last sight of them.
constexpr int kShortestRun = 120;  // Pixels.
constexpr int kThere = 40;

// Null if there is none, or if someone who is trusted would see the kill.
const Figure* find_threat(const Situation& now, int guilt) {
  const WorldPos here = *now.seen.play.position;
  const Figure* threat = nullptr;
  for (const Figure& other : now.seen.play.players) {
    if (100 * now.beliefs.guilt[other.color] < guilt) return nullptr;
    const Offset gap = here - other.position;
    // There is no contact if a body in view has the same colour.
    const Offset step = now.beliefs.people[other.color].contact.value_or(Contact{}).step;
    if (in_range(here, other.position, Evasion::kTooClose) && gap.x * step.x + gap.y * step.y > 0)
      threat = &other;
  }
  return threat;
}

}  // namespace

// Picks, from the stations that are far enough, the one to which the bot has the largest head start.
void Evasion::choose_refuge(const Situation& now, WorldPos threat) {
  const auto head_start = [&](int station) {
    const StationFields::Field& field = now.map.fields->to(station);
    return field.at(threat) - field.at(*now.seen.play.position);
  };
  const auto walk = [&](int station) { return now.map.fields->to(station).at(*now.seen.play.position); };
  if (refuge_ && head_start(*refuge_) > 0 && walk(*refuge_) > kThere) return;
  refuge_.reset();
  std::pair best{0, 0};
  for (int station = 0; station < std::ssize(now.map.source.stations); ++station) {
    const std::pair rank{head_start(station), walk(station)};
    if (rank.first > 0 && rank.second >= kShortestRun && rank.second < StationFields::kFar && rank > best)
      std::tie(refuge_, best) = std::tuple{station, rank};
  }
}

std::optional<Intent> Evasion::next(const Situation& now, int guilt) {
  if (const Figure* threat = now.map.fields ? find_threat(now, guilt) : nullptr) {
    choose_refuge(now, threat->position);
    until_ = now.beliefs.tick + kRunTicks;
  }
  if (now.beliefs.tick > until_) rest();
  if (!refuge_) return std::nullopt;
  return Intent{station_goal(now.map, *refuge_),
                Intent::Act::kNone,
                {"evade", "someone that it does not trust is closing in, and nobody else can see"}};
}

}  // namespace crewpilot::among_them
