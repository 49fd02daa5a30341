#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

void PlayView::reserve() {
  constexpr std::size_t kRoom = kMaxPlayers;
  radar.reserve(2 * kRoom);
  players.reserve(kRoom);
  bodies.reserve(kRoom);
  icons.reserve(kRoom);
  obscured.reserve(3 * kRoom);
}

void ToldRules::apply_to(Rules& rules) const {
  rules.kill_cooldown_ticks = kill_cooldown_ticks.value_or(rules.kill_cooldown_ticks);
  rules.imposter_count = imposters.value_or(rules.imposter_count);
  rules.auto_imposter_count = rules.auto_imposter_count && !imposters;
  rules.tasks_per_player = tasks_per_player.value_or(rules.tasks_per_player);
  rules.vote_timer_ticks = vote_timer_ticks.value_or(rules.vote_timer_ticks);
  rules.max_ticks = max_ticks.value_or(rules.max_ticks);
}

bool looked_at(const PlayView& view, const Sight& sight, WorldPos p) {
  if (!view.position || !view.exact) return false;
  const Rect in_view = view.viewport.view_from(*view.position);
  const Rect box = view.viewport.sprite_at(p);
  int shown = box.intersection(in_view).area();
  for (const Rect& other : view.obscured) shown -= box.intersection(other).area();
  if (shown < box.area() / 2) return false;
  return in_view.contains(p) && (!view.alive || sight.is_clear(*view.position, p));
}

}  // namespace crewpilot::among_them
