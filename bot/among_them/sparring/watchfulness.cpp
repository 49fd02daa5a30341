#include "bot/among_them/sparring/watchfulness.h"

namespace crewpilot::among_them {

void Watchfulness::look(const Situation& now) {
  constexpr int kOnHeels = 16;  // Pixels.
  const PlayView& view = now.seen.play;
  for (const Figure& other : view.players) {
    Conduct& conduct = conduct_[other.color];
    const Offset step = now.beliefs.people[other.color].contact.value_or(Contact{}).step;
    const auto is_closing_on = [&](WorldPos p) {
      const Offset gap = p - other.position;
      return in_range(p, other.position, kOnHeels) && gap.x * step.x + gap.y * step.y > 0;
    };
    ++conduct.in_sight;
    if (is_closing_on(*view.position) || std::ranges::any_of(view.players, is_closing_on, &Figure::position))
      ++conduct.on_heels;
    conduct.standing = step == Offset{} ? conduct.standing + 1 : 0;
    if (conduct.standing == 0) continue;
    const bool is_at_station = std::ranges::any_of(
        now.map.source.stations, [&](const Place& station) { return station.area.contains(other.position); });
    if (!is_at_station) ++conduct.loitering;
    if (is_at_station && conduct.standing == kTicksPerSecond / 2) ++conduct.tasks;
  }
}

int Watchfulness::score(Color color) const {
  const Conduct& conduct = conduct_[color];
  return conduct.on_heels + std::min(80, conduct.loitering / 14) - 10 * conduct.tasks -
         std::min(180, conduct.in_sight / 12);
}

}  // namespace crewpilot::among_them
