#include "bot/among_them/hunter.h"

namespace crewpilot::among_them {
namespace {

constexpr int kClosingRange = 8;
constexpr int kRangeMargin = 2;
constexpr int kWitnessMemory = 12;  // Someone who left the screen this lately may be back at once.
constexpr int kWitnessCost = 200;   // In pixels of walking.

}  // namespace

bool Hunter::is_watched(const Situation& now, WorldPos p, std::optional<Color> except) const {
  for (Color color = 0; color < kColorCount; ++color) {
    const Person& person = now.beliefs.people[color];
    if (color == except || person.dead || !person.contact || is_teammate(now.beliefs, color)) continue;
    if (now.beliefs.tick - person.contact->tick > kWitnessMemory) continue;
    if (now.map.scenery.sight().sees(person.contact->position, p)) return true;
  }
  return false;
}

bool Hunter::is_prey(const Situation& now, Color color) const {
  const Person& person = now.beliefs.people[color];
  return !person.dead && person.contact &&
         now.beliefs.tick - person.contact->tick <= now.settings.contact_memory &&
         !is_teammate(now.beliefs, color) && now.beliefs.tick >= left_alone_until_[color] &&
         !now.navigator.is_banned(goal_id(Target::kPlayer, color));
}

void Hunter::choose_victim(const Situation& now) {
  scores_.clear();
  for (Color color = 0; color < kColorCount; ++color) {
    if (!is_prey(now, color)) continue;
    const WorldPos there = now.beliefs.people[color].contact->position;
    scores_.push_back({color, chebyshev(there - *now.seen.play.position) +
                                  (is_watched(now, there, color) ? kWitnessCost : 0)});
  }
  const auto held = std::ranges::find(scores_, victim_, &Weighed::option);
  const auto best = std::ranges::min_element(scores_, {}, &Weighed::score);
  if (best == scores_.end()) return victim_.reset();
  if (held != scores_.end() && 2 * best->score >= held->score) return;
  if (held == scores_.end()) chosen_at_ = now.beliefs.tick;
  victim_ = static_cast<Color>(best->option);
  ticks_striking_ = 0;
}

bool Hunter::can_strike(const Situation& now) const {
  if (!now.beliefs.sees(*victim_)) return false;
  const Rules& rules = now.settings.assumed;
  const Contact& contact = *now.beliefs.people[*victim_].contact;
  const WorldPos here = now.upcoming();
  const WorldPos there = contact.position + contact.step * now.navigator.motion().delay();
  // The same press reports a body in range, or calls a meeting on the button, in preference to killing.
  const auto in_reach = [&](const Figure& body) {
    return in_range(here, body.position, rules.report_range + kClosingRange);
  };
  return in_range(here, there, rules.kill_range - kRangeMargin) &&
         std::ranges::none_of(now.beliefs.bodies, in_reach) &&
         !now.map.source.button.grown(kClosingRange / 2).contains(here) && !is_watched(now, here, victim_) &&
         !is_watched(now, there, victim_);
}

std::optional<Intent> Hunter::pursue(const Situation& now) {
  if (victim_ && ticks_striking_ > now.settings.nav.effect_deadline / 2) unkillable_[*victim_] = true;
  if (victim_ && now.beliefs.tick - chosen_at_ > now.settings.crowd_patience) {
    // They never part, so leave the whole crowd.
    for (const Weighed& other : scores_)
      left_alone_until_[other.option] = now.beliefs.tick + now.settings.crowd_ban;
  }
  choose_victim(now);
  if (!victim_) return std::nullopt;

  const Contact& contact = *now.beliefs.people[*victim_].contact;
  const bool strike = can_strike(now);
  if (strike && in_range(*now.seen.play.position, contact.position, kClosingRange + kRangeMargin))
    ++ticks_striking_;
  return Intent{Goal{goal_id(Target::kPlayer, *victim_), Region::disc(contact.position, kClosingRange)},
                strike ? Intent::Act::kUse : Intent::Act::kNone,
                strike ? Why{"kill", "they are in range, and nobody else can see", scores_}
                       : Why{"stalk", "they are the nearest, or the least watched", scores_}};
}

}  // namespace crewpilot::among_them
