#include "bot/among_them/tactics/hunter.h"

#include "bot/among_them/tactics/following.h"

namespace crewpilot::among_them {
namespace {

constexpr int kClosingRange = 8;
constexpr int kRangeMargin = 2;
constexpr int kCertainRange = 14;
constexpr int kMostMisses = 2;
constexpr int kCloseBehind = 24;
constexpr int kPartnersCost = 400;
constexpr int kWitnessCost = 200;  // In pixels of walking.

// The nearest place, `range` from a victim who is at a station, that is on no station itself. Watchers take
// one who stands on a station with no task to show for it to be an imposter.
std::optional<WorldPos> spot_off_station(const Situation& now, WorldPos victim, int range) {
  const auto is_on_station = [&](WorldPos p, int margin) {
    return std::ranges::any_of(now.map.source.stations,
                               [&](const Place& s) { return s.area.grown(margin).contains(p); });
  };
  if (!is_on_station(victim, 0)) return std::nullopt;
  const WorldPos here = *now.seen.play.position;
  std::optional<WorldPos> nearest;
  for (const Offset way : kCompass) {
    const WorldPos spot = victim + way * (way.x != 0 && way.y != 0 ? range * 2 / 3 : range - 1);
    if (nearest && length_squared(spot - here) >= length_squared(*nearest - here)) continue;
    if (!is_on_station(spot, 3) && now.navigator.terrain().line_clear(victim, spot)) nearest = spot;
  }
  return nearest;
}

}  // namespace

bool Hunter::is_watched(const Situation& now, WorldPos p, std::optional<Color> except) const {
  for (Color color = 0; color < kColorCount; ++color) {
    const Person& person = now.beliefs.people[color];
    if (color == except || person.dead || !person.contact || is_teammate(now.beliefs, color)) continue;
    if (now.beliefs.tick - person.contact->tick > now.settings.witness_memory) continue;
    if (now.seen.play.viewport.sees(sight_of(now.seen.play, now.map), person.contact->position, p))
      return true;
  }
  return false;
}

bool Hunter::is_prey(const Situation& now, Color color) const {
  return can_follow(now, color) && !is_teammate(now.beliefs, color) &&
         now.beliefs.tick >= left_alone_until_[color];
}

// Whether a partner is better placed to kill the player at `prey`. A partner is taken to follow whoever is
// nearest to it. The nearer imposter gets the victim, and colour breaks a near tie.
bool Hunter::is_partners(const Situation& now, WorldPos prey) const {
  constexpr int kAsNear = 16;
  const int own = chebyshev(prey - *now.seen.play.position);
  return std::ranges::any_of(now.seen.play.players, [&](const Figure& other) {
    const auto is_nearer_prey = [&](const Figure& f) {
      return !is_teammate(now.beliefs, f.color) &&
             length_squared(f.position - other.position) < length_squared(prey - other.position);
    };
    if (!is_teammate(now.beliefs, other.color) || std::ranges::any_of(now.seen.play.players, is_nearer_prey))
      return false;
    return chebyshev(prey - other.position) + (other.color < now.beliefs.self ? -kAsNear : kAsNear) < own;
  });
}

void Hunter::choose_victim(const Situation& now) {
  scores_.clear();
  for (Color color = 0; color < kColorCount; ++color) {
    if (!is_prey(now, color)) continue;
    const WorldPos there = now.beliefs.people[color].contact->position;
    scores_.push_back(
        {color, chebyshev(there - *now.seen.play.position) +
                    (now.seen.play.kill_ready && is_watched(now, there, color) ? kWitnessCost : 0) +
                    (is_partners(now, there) ? kPartnersCost : 0)});
  }
  const auto held = std::ranges::find(scores_, victim_, &Weighed::option);
  const auto best = std::ranges::min_element(scores_, {}, &Weighed::score);
  if (best == scores_.end()) return victim_.reset();
  if (held != scores_.end() && 2 * best->score + kClosingRange >= held->score) return;
  if (held == scores_.end()) chosen_at_ = now.beliefs.tick;
  victim_ = static_cast<Color>(best->option);
  predictor_.forget();
  misses_ = 0;
}

bool Hunter::can_reach(const Situation& now) const {
  if (!now.seen.play.kill_ready || !now.beliefs.sees(*victim_)) return false;
  const Rules& rules = now.beliefs.rules;
  const Contact& contact = *now.beliefs.people[*victim_].contact;
  const WorldPos here = now.upcoming();
  const WorldPos there = contact.position + contact.step * now.navigator.motion().delay();
  // The same press reports a body in range, or calls a meeting on the button, in preference to killing.
  const auto in_reach = [&](const Figure& body) {
    return in_range(here, body.position, rules.report_range + kClosingRange);
  };
  return in_range(here, there, rules.kill_range - kRangeMargin) &&
         std::ranges::none_of(now.beliefs.bodies, in_reach) &&
         !now.map.source.button.grown(kClosingRange / 2).contains(here);
}

// A little ahead of them; or, while they work, just off their station. While it `must_wait` it keeps
// its distance, since players run from one who treads on their heels, and onlookers remember it.
Goal Hunter::goal_beside(const Situation& now, bool must_wait) const {
  const Contact& contact = *now.beliefs.people[*victim_].contact;
  const int id = goal_id(Target::kPlayer, *victim_);
  if (must_wait && now.beliefs.sees(*victim_))
    return {id, Region::disc(contact.position, now.settings.follow_gap)};
  const std::optional<WorldPos> spot =
      contact.step == Offset{} ? spot_off_station(now, contact.position, 2 * kClosingRange) : std::nullopt;
  // If the kill has not come at once, the range may be too short for that.
  if (spot && closing_range_ == kClosingRange && misses_ == 0 &&
      now.beliefs.tick - chosen_at_ < kTicksPerSecond)
    return {id, Region::disc(*spot, 2)};
  return {id, Region::disc(ahead_of(now, contact), closing_range_)};
}

// A press from close by that kills nobody means a teammate or, if it knows who those are, a shorter range.
void Hunter::note_miss(const Situation& now) {
  const int tick = now.beliefs.tick;
  const bool is_close =
      now.seen.play.kill_ready && now.beliefs.sees(*victim_) &&
      in_range(*now.seen.play.position, now.beliefs.people[*victim_].contact->position, kCertainRange);
  if (!is_close) close_since_ = tick;
  if (now.used_at <= close_since_ || tick <= *now.used_at + now.navigator.motion().longest_delay()) return;
  if (std::exchange(judged_press_, *now.used_at) == *now.used_at || ++misses_ < kMostMisses) return;
  misses_ = 0;
  if (now.beliefs.knows_teammates) {
    closing_range_ = (closing_range_ + 1) / 2;
  } else {
    unkillable_[*victim_] = true;
  }
}

std::optional<Intent> Hunter::pursue(const Situation& now, int cooldown_left, std::string_view openly) {
  if (victim_) note_miss(now);
  if (!now.seen.play.kill_ready) chosen_at_ = now.beliefs.tick;
  if (victim_ && now.beliefs.tick - chosen_at_ > now.settings.crowd_patience) {
    // The victim has not been alone for too long, so ignore the whole group for a while.
    for (const Weighed& other : scores_)
      left_alone_until_[other.option] = now.beliefs.tick + now.settings.crowd_ban;
  }
  choose_victim(now);
  const bool is_in_sight = victim_ && now.beliefs.sees(*victim_);
  if (is_in_sight) {
    const WorldPos target = now.beliefs.people[*victim_].contact->position;
    is_partners(now, target) ? predictor_.forget() : predictor_.note(now, target);
  }
  // The quickest route to where they are going keeps up with any player.
  if (!is_in_sight ||
      chebyshev(now.beliefs.people[*victim_].contact->position - *now.seen.play.position) > kCloseBehind) {
    if (const std::optional<int> station = predictor_.next_guess(now)) {
      return Intent{station_goal(now.map, *station),
                    Intent::Act::kNone,
                    {"stalk", "their last steps led this way", scores_}};
    }
  }
  if (!victim_) return std::nullopt;
  const WorldPos there = now.beliefs.people[*victim_].contact->position;
  if (is_partners(now, there) && !now.seen.play.kill_ready) return std::nullopt;

  const bool victim_is_watched = is_watched(now, there, victim_);
  const bool must_wait = cooldown_left > now.settings.closing_ticks || (victim_is_watched && openly.empty());
  Intent intent{goal_beside(now, must_wait),
                Intent::Act::kNone,
                {"stalk", "they are the nearest, or the least watched", scores_}};
  // Someone who has just reached the button has probably pressed it, and the strike would land in the
  // meeting.
  const MotionModel& motion = now.navigator.motion();
  ticks_on_button_ = now.map.source.button.grown(kClosingRange).contains(there) ? ticks_on_button_ + 1 : 0;
  const bool is_too_late =
      !motion.is_instant() && ticks_on_button_ > 0 && ticks_on_button_ <= 3 * motion.longest_delay();
  if (is_too_late || !can_reach(now)) return intent;
  const bool is_unseen = !victim_is_watched && !is_watched(now, now.upcoming(), victim_);
  if (!is_unseen && openly.empty()) return intent;
  last_struck_ = {*victim_, there};
  intent.act = Intent::Act::kUse;
  intent.why.stage = "kill";
  intent.why.reason = is_unseen ? "they are in range, and nobody else can see" : openly;
  return intent;
}

}  // namespace crewpilot::among_them
