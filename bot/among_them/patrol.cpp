#include "bot/among_them/patrol.h"

#include "nav/ranking.h"

namespace crewpilot::among_them {
namespace {

constexpr int kCloseEnough = 40;
constexpr int kRoamingId = 0xffff;
constexpr int kRoamingRadius = 40;
constexpr int kSpotRadius = 12;

}  // namespace

void Patrol::look(const Situation& now) {
  if (!explorer_) {
    std::vector<WorldPos> places;
    places.reserve(now.map.approaches.size() + 1);
    for (const Approach& approach : now.map.approaches) places.push_back(now.map.graph.point(approach.node));
    places.push_back(now.map.source.spawn_point(0, 1));  // Those who have finished gather there.
    explorer_.emplace(std::move(places), now.settings.patrol_memory);
  }
  explorer_->looked_at(Rect::around(*now.seen.play.position, kCloseEnough), now.beliefs.tick);
}

Intent Patrol::next(const Situation& now, std::string_view reason) {
  const WorldPos here = *now.seen.play.position;
  const auto is_usable = [&](int place) {
    return !now.navigator.is_banned(goal_id(Target::kPatrol, place)) &&
           chebyshev(explorer_->place(place) - here) > kCloseEnough;
  };
  if (!place_ || !is_usable(*place_)) {
    const Ranking ranking(now.map, here, !now.beliefs.alive);
    place_ = explorer_->next(now.beliefs.tick, now.random, [&](int place) {
      if (!is_usable(place)) return std::optional<int>();
      const bool is_station = place < std::ssize(now.map.approaches);
      return std::optional(is_station ? ranking.to(place) : chebyshev(explorer_->place(place) - here));
    });
  }
  if (place_) {
    return {Goal{goal_id(Target::kPatrol, *place_), Region::disc(explorer_->place(*place_), kSpotRadius)},
            Intent::Act::kNone,
            {"patrol", reason}};
  }
  if (now.progress != Progress::kMoving && now.progress != Progress::kPlanning) {
    roaming_ = kCompass[now.random.below(8)] * now.random.between(2 * kSpotRadius, kRoamingRadius);
  }
  const Region spot =
      Region::disc(now.map.source.bounds().clamp(now.map.source.home + roaming_), kSpotRadius);
  return {Goal{goal_id(Target::kPatrol, kRoamingId), spot},
          Intent::Act::kNone,
          {"roam", "no station can be reached"}};
}

}  // namespace crewpilot::among_them
