#include "nav/navigator.h"

#include "nav/planning/graph_planner.h"

namespace crewpilot {
namespace {

constexpr int kUnsureMargin = 3;
constexpr int kMostBanDoublings = 4;

// A doubtful prediction must end well inside a station, or one lost press leaves the mover a pixel short.
bool has_arrived(const NavContext& now) {
  const Region& region = now.goal.region;
  if (!region.contains(now.upcoming.position)) return false;
  const bool needs_margin =
      now.goal.station >= 0 && now.margin > 0 && !region.contains(now.model.now().position);
  return Region{region.core.grown(needs_margin ? -now.margin : 0), region.range}.contains(
      now.model.coasted(now.terrain, now.upcoming));
}

}  // namespace

Navigator::Navigator(SharedMap map, Footprint footprint, const NavSettings& settings)
    : map_(std::move(map)),
      footprint_(footprint),
      settings_(settings),
      planner_(std::make_unique<GraphPlanner>(settings)) {}

void Navigator::use_planner(std::unique_ptr<Planner> planner) {
  planner_ = std::move(planner);
  trip_ = {};
}

void Navigator::grow_graph() { use_planner(std::make_unique<GraphPlanner>(settings_, GraphGrower())); }

void Navigator::observe(const MoverState& mover) {
  ++tick_;
  const WorldPos before = model_.now().position;
  const bool was_located = model_.located();
  const bool was_flying = model_.flying();
  const bool jumped = model_.observe(terrain(), mover);
  if (was_flying != mover.flying || mover.parked || jumped) trip_ = {};
  // A vent can leave the mover in a wall, so only walking to a place shows that it is floor.
  const bool walked = was_located && mover.position && *mover.position != before && !jumped && !mover.flying;
  if (walked && mover.exact && !footprint_.solid) GroundLearner::stood(terrain(), *mover.position, overlay_);
}

void Navigator::reset() {
  trip_ = {};
  bans_.clear();
}

void Navigator::ban(int id) {
  Ban& entry = bans_[id];
  entry.until = tick_ + (settings_.ban_ticks << std::min(entry.count++, kMostBanDoublings));
}

bool Navigator::is_banned(int id) const {
  const auto entry = bans_.find(id);
  return entry != bans_.end() && tick_ < entry->second.until;
}

void Navigator::set_dangers(std::span<const Danger> dangers) {
  const auto limited = [](Danger d) {
    return Danger{d.region, std::clamp(d.detour, 0, Danger::kMostDetour)};
  };
  if (std::ranges::equal(dangers, dangers_, {}, limited)) return;
  const auto route_penalty = [&] {
    return trip_.follower ? trip_.follower->penalty({map_.get(), nullptr, footprint_, dangers_}) : 0;
  };
  const int before = route_penalty();
  dangers_.resize(dangers.size());
  std::ranges::transform(dangers, dangers_.begin(), limited);
  if (route_penalty() > before) trip_.follower.reset();
}

Steering Navigator::steer(const Goal& goal, std::span<const Danger> dangers) {
  if (!trip_.goal || trip_.goal->id != goal.id) trip_ = {};
  if (std::exchange(last_steered_, tick_) + 1 < tick_) trip_.recovery.pause();
  set_dangers(goal.retreat ? dangers.first(0) : dangers);
  const Rect area = goal.region.core;
  const int margin = model_.is_steady() ? 0 : std::min(kUnsureMargin, (std::min(area.w, area.h) - 1) / 2);
  const NavContext now{settings_, goal,       dangers_, terrain(), crowd_,    model_.upcoming(terrain()),
                       margin,    model_,     overlay_, learner_,  *planner_, trip_.follower,
                       trip_.aim, plans_made_};
  if (trip_.follower && trip_.pursuit.is_stale(now, *trip_.goal)) trip_.follower.reset();
  trip_.goal = goal;
  if (has_arrived(now)) {
    if (is_banned(goal.id)) bans_[goal.id].until = 0;
    trip_ = {goal};
    return {{}, Progress::kArrived};
  }

  std::optional<Steering> steering = model_.flying() ? std::nullopt : trip_.recovery.take_over(now);
  const std::array<MotionController*, 3> controllers{&trip_.lookahead, &trip_.flight, &trip_.pursuit};
  for (MotionController* controller : controllers) {
    if (!steering) steering = controller->steer(now, trip_.recovery);
  }
  if (steering->progress > Progress::kArrived) {
    ban(goal.id);
    trip_ = {};
  }
  return *steering;
}

}  // namespace crewpilot
