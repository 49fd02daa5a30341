#include "bot/among_them/patrol.h"

#include "nav/ranking.h"

namespace crewpilot::among_them {
namespace {

constexpr int kCloseEnough = 24;
constexpr int kRoamingId = 0xffff;
constexpr int kRoamingRadius = 40;

}  // namespace

void Patrol::look(const Situation& now) {
  if (!explorer_) {
    std::vector<WorldPos> places;
    for (const Approach& approach : now.map.approaches) places.push_back(now.map.graph.point(approach.node));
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
      return is_usable(place) ? std::optional(ranking.to(place)) : std::nullopt;
    });
  }
  if (place_) {
    return {
        Goal{goal_id(Target::kPatrol, *place_), Region::disc(explorer_->place(*place_), kCloseEnough / 2)},
        Intent::Act::kNone,
        {"patrol", reason}};
  }
  if (now.progress != Progress::kMoving && now.progress != Progress::kPlanning) {
    roaming_ = kCompass[now.random.below(8)] * now.random.between(kCloseEnough, kRoamingRadius);
  }
  const Region spot =
      Region::disc(now.map.source.bounds().clamp(now.map.source.home + roaming_), kCloseEnough / 2);
  return {Goal{goal_id(Target::kPatrol, kRoamingId), spot},
          Intent::Act::kNone,
          {"roam", "no station can be reached"}};
}

}  // namespace crewpilot::among_them
