#include "bot/among_them/tactics/patrol.h"

namespace crewpilot::among_them {
namespace {

constexpr int kCloseEnough = 40;
constexpr int kRoamingId = 0xffff;
constexpr int kRoamingRadius = 40;
constexpr int kSpotRadius = 12;
constexpr int kCloseEnoughToSeeOn = 22;  // With no map: into the next square, at the least.
constexpr int kSquareShift = 5;          // With no map, there is a place in each square of 32 pixels.
constexpr int kClearance = 3;            // In cells, around such a place.

bool is_mapped(const Situation& now) { return !now.map.source.bounds().empty(); }
int close_enough(const Situation& now) { return is_mapped(now) ? kCloseEnough : kCloseEnoughToSeeOn; }

}  // namespace

void Patrol::add_open_ground(const Situation& now) {
  const Overlay& overlay = *now.navigator.terrain().overlay;
  // Each call tries other points, so that narrow ways are found too.
  const int shift = now.beliefs.tick % 16;
  Rect{-4, -4, 8, 8}.for_each([&](WorldPos step) {
    const WorldPos p = *now.seen.play.position + Offset{16 * step.x + shift, 16 * step.y + shift * 7 % 16};
    const Cell square{p.x >> kSquareShift, p.y >> kSquareShift};
    const auto is_open = [&](Offset d) {
      return overlay.at(to_cell(p) + d * kClearance).state == Occupancy::kFree;
    };
    if (squares_.at(square) || !is_open({}) || !std::ranges::all_of(kCompass, is_open)) return;
    squares_.edit(square) = true;
    explorer_->add(p);
  });
}

void Patrol::look(const Situation& now) {
  if (!is_mapped(now)) {
    if (!explorer_) explorer_.emplace(std::vector<WorldPos>{}, now.settings.patrol_memory);
    add_open_ground(now);
  }
  if (!explorer_) {
    std::vector<WorldPos> places;
    stations_ = static_cast<int>(now.map.approaches.size());
    places.reserve(stations_ + 1);
    for (const Approach& approach : now.map.approaches) places.push_back(now.map.graph.point(approach.node));
    places.push_back(now.map.source.spawn_point(0, 1));  // Those who have finished gather there.
    // With no radar, only looking everywhere finds a station that the map lacks.
    const bool looks_everywhere = now.beliefs.role == Role::kCrew && now.seen.play.radar.empty();
    for (int node = 0; looks_everywhere && node < now.map.graph.size(); ++node) {
      const WorldPos p = now.map.graph.point(node);
      if (std::ranges::none_of(places, [&](WorldPos place) { return chebyshev(place - p) <= kCloseEnough; }))
        places.push_back(p);
    }
    explorer_.emplace(std::move(places), now.settings.patrol_memory);
  }
  explorer_->looked_at(Rect::around(*now.seen.play.position, close_enough(now)), now.beliefs.tick);
}

Intent Patrol::next(const Situation& now, std::string_view reason) {
  const WorldPos here = *now.seen.play.position;
  const auto is_usable = [&](int place) {
    return !now.navigator.is_banned(goal_id(Target::kPatrol, place)) &&
           chebyshev(explorer_->place(place) - here) > close_enough(now);
  };
  if (!place_ || !is_usable(*place_)) {
    const StationRanking ranking(now.map, here, !now.beliefs.alive);
    place_ = explorer_->next(now.beliefs.tick, now.random, [&](int place) {
      if (!is_usable(place)) return std::optional<int>();
      const bool is_station = is_mapped(now) && place < stations_;
      return std::optional(is_station ? ranking.to(place) : chebyshev(explorer_->place(place) - here));
    });
  }
  if (place_) {
    return {
        Goal{goal_id(Target::kPatrol, *place_),
             Region::disc(explorer_->place(*place_), is_mapped(now) ? kSpotRadius : kCloseEnoughToSeeOn - 2)},
        Intent::Act::kNone,
        {"patrol", reason}};
  }
  if (now.progress != Progress::kMoving && now.progress != Progress::kPlanning) {
    roaming_ = kCompass[now.random.below(8)] * now.random.between(2 * kSpotRadius, kRoamingRadius);
  }
  const WorldPos near_home = now.map.source.home + roaming_;
  const Region spot =
      Region::disc(is_mapped(now) ? now.map.source.bounds().clamp(near_home) : near_home, kSpotRadius);
  return {Goal{goal_id(Target::kPatrol, kRoamingId), spot},
          Intent::Act::kNone,
          {"roam", "no station can be reached"}};
}

}  // namespace crewpilot::among_them
