#include "bot/among_them/deduction/clues.h"

#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr int kLookEvery = 6;  // Pixels.

const Figure* find(const std::vector<Figure>& figures, Color color) {
  const auto found = std::ranges::find(figures, color, &Figure::color);
  return found == figures.end() ? nullptr : &*found;
}

// Whether someone who was one step from `p`, or is now, must have shown on this frame.
bool must_have_shown(const PlayView& view, const Sight& sight, WorldPos p, int step) {
  for (; step > 0; step -= kLookEvery) {
    if (!std::ranges::all_of(kCompass, [&](Offset d) { return looked_at(view, sight, p + d * step); }))
      return false;
  }
  return looked_at(view, sight, p);
}

// Kills pass through walls, so the only one seen beside a victim is the killer only if nobody could be
// unseen.
bool surroundings_in_sight(const PlayView& view, const Map& map, WorldPos body, int range) {
  return Rect::around(body, range).all_of([&](WorldPos p) {
    const bool may_be_floor = map.floor.width() == 0 || map.floor.at(p);
    return !in_range(p, body, range) || !may_be_floor ||
           view.viewport.sees(sight_of(view, map), *view.position, p);
  });
}

// 0 with nobody in view.
int distance_to_nearest(const PlayView& view, WorldPos p) {
  if (view.players.empty()) return 0;
  const auto distance = [&](const Figure& f) { return length_squared(f.position - p); };
  return static_cast<int>(std::sqrt(distance(std::ranges::min(view.players, {}, distance))));
}

}  // namespace

ByColor fit_to_kill(const PlayView& before, const PlayView& now, const Figure& body, const Rules& rules,
                    const RuleLearner& learner) {
  constexpr double kOutOfRange = 0.02;
  constexpr double kPassedOver =
      0.15;  // The game kills the nearest crewmate, but that may have been a partner.
  ByColor fits;
  fits.fill(1);
  if (!now.exact || !before.exact || learner.has_gaps() || find(before.players, body.color) == nullptr)
    return fits;
  // Players move in turn, so at the kill each stood where one of the two frames shows.
  const auto places = [&](const Figure& figure) {
    const Figure* earlier = find(before.players, figure.color);
    return std::array{figure.position, earlier != nullptr ? earlier->position : figure.position};
  };
  for (const Figure& suspect : now.players) {
    const auto fit_from = [&](WorldPos p) {
      if (!in_range(p, body.position, rules.kill_range)) return kOutOfRange;
      const auto is_nearer = [&](WorldPos q) {
        return length_squared(q - p) < length_squared(body.position - p);
      };
      if (is_nearer(*now.position) && is_nearer(*before.position)) return kOutOfRange;
      const auto was_nearer = [&](const Figure& other) {
        return other.color != suspect.color && std::ranges::all_of(places(other), is_nearer);
      };
      return std::ranges::any_of(now.players, was_nearer) ? kPassedOver : 1.0;
    };
    fits[suspect.color] = std::max(fit_from(places(suspect)[0]), fit_from(places(suspect)[1]));
  }
  return fits;
}

void find_clues(const PlayView& before, const PlayView& now, const std::vector<Figure>& known, const Map& map,
                const Rules& rules, RuleLearner& learner, std::vector<Clue>& clues) {
  if (!now.alive || !now.exact) return;
  const auto add = [&](Clue clue) {
    const auto same = [&](const Clue& c) {
      return c.kind == clue.kind && c.suspect == clue.suspect && c.victim == clue.victim;
    };
    if (std::ranges::none_of(clues, same)) clues.push_back(clue);
  };
  const Sight& sight = sight_of(now, map);
  const int step = learner.longest_step();

  for (const Figure& body : now.bodies) {
    if (find(known, body.color) != nullptr) continue;
    // A body that only comes into view is not a kill that was seen.
    const Figure* victim = find(before.players, body.color);
    const bool just_fell = victim != nullptr && in_range(victim->position, body.position, 2 * step);
    const auto is_near = [&](const Figure& f) {
      return in_range(f.position, body.position, rules.kill_range + step);
    };
    const auto near = std::ranges::count_if(now.players, is_near);
    const bool saw_all =
        just_fell && near <= 1 && surroundings_in_sight(now, map, body.position, rules.kill_range);
    const bool is_proof = saw_all && near == 1;
    if (saw_all && near == 0) learner.note_kill_from(distance_to_nearest(now, body.position));
    for (const Figure& figure : now.players) {
      if (is_near(figure))
        add({is_proof ? Clue::Kind::kKill : Clue::Kind::kNearBody, figure.color, body.position, body.color});
    }
  }

  for (const Figure& figure : before.players) {
    const bool vanished =
        find(now.players, figure.color) == nullptr && find(now.bodies, figure.color) == nullptr;
    if (vanished && map.source.vent_near(figure.position, rules.vent_range + step) != nullptr &&
        must_have_shown(now, sight, figure.position, step)) {
      add({Clue::Kind::kVent, figure.color, figure.position});
    }
  }
  for (const Figure& figure : now.players) {
    if (find(before.players, figure.color) == nullptr &&
        map.source.vent_near(figure.position, 0) != nullptr &&
        must_have_shown(before, sight, figure.position, step)) {
      add({Clue::Kind::kVent, figure.color, figure.position});
    }
  }
}

}  // namespace crewpilot::among_them
