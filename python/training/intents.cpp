#include "python/training/intents.h"

namespace crewpilot::among_them {
namespace {

constexpr int kFollowingGap = 24;
constexpr int kTouching = 6;
constexpr int kRangeMargin = 4;  // The other player may step away before the press lands.

Intent::Act use_if(bool is_time) { return is_time ? Intent::Act::kUse : Intent::Act::kNone; }

std::optional<Goal> goal_near(const Situation& now, Color player, int gap) {
  const Person& person = now.beliefs.people[player];
  if (person.dead || !person.contact) return std::nullopt;
  return Goal{goal_id(Target::kPlayer, player), Region::disc(person.contact->position, gap)};
}

}  // namespace

Intent work_intent(const Situation& now, int station) {
  return {station_goal(now.map, station), Intent::Act::kWork, {"task", "the policy chose this station"}};
}

std::optional<Intent> follow_intent(const Situation& now, Color player) {
  const std::optional<Goal> goal = goal_near(now, player, kFollowingGap);
  if (!goal) return std::nullopt;
  return Intent{goal, Intent::Act::kNone, {"follow", "the policy chose this player"}};
}

std::optional<Intent> kill_intent(const Situation& now, Color player) {
  const std::optional<Goal> goal = goal_near(now, player, kTouching);
  if (!goal) return std::nullopt;
  // There the same press would call a meeting.
  const Figure* body = nearest_body(now);
  const bool would_call =
      now.map.source.button.contains(now.upcoming()) ||
      (body != nullptr && in_range(now.upcoming(), body->position, now.beliefs.rules.report_range));
  const bool can_kill = now.seen.play.kill_ready && now.beliefs.sees(player) && !would_call &&
                        in_range(now.upcoming(), now.beliefs.people[player].contact->position,
                                 std::max(kTouching, now.beliefs.rules.kill_range - kRangeMargin));
  return Intent{goal, use_if(can_kill), {"kill", "the policy chose this player"}};
}

std::optional<Intent> report_intent(const Situation& now) {
  const Figure* body = nearest_body(now);
  if (body == nullptr) return std::nullopt;
  return Intent{Goal{goal_id(Target::kBody, body->color), Region::disc(body->position, kTouching)},
                use_if(in_range(now.upcoming(), body->position, now.beliefs.rules.report_range)),
                {"report", "the policy chose to"}};
}

std::optional<Intent> button_intent(const Situation& now) {
  const Rect button = now.map.source.button;
  if (button.empty()) return std::nullopt;
  return Intent{Goal{goal_id(Target::kButton, 0), {button}},
                use_if(button.contains(now.upcoming())),
                {"button", "the policy chose to"}};
}

const Figure* nearest_body(const Situation& now) {
  const std::optional<WorldPos>& here = now.seen.play.position;
  if (!here || now.beliefs.bodies.empty()) return nullptr;
  return &*std::ranges::min_element(now.beliefs.bodies, {},
                                    [&](const Figure& body) { return chebyshev(body.position - *here); });
}

}  // namespace crewpilot::among_them
