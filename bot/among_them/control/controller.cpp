#include "bot/among_them/control/controller.h"

#include <bit>

namespace crewpilot::among_them {
namespace {

constexpr int kAnswerMargin = 4;
constexpr int kNearby = 48;  // Someone this near may be about to report the same body, or press the button.
constexpr Fraction kBarelyStarted{1, 14};  // Of a task.
constexpr int kLongestTurn = 7;
constexpr double kLikelyImposter = 0.7;

// Ticks until the bot may press A to call a meeting; 0 for now. If two players press at once, the later press
// lands in the meeting and votes to skip. So bots near each other take turns, in order of colour, timed from
// the start of the round.
int ticks_to_own_turn(const Intent& intent, const Situation& now) {
  const MotionModel& motion = now.navigator.motion();
  const Beliefs& beliefs = now.beliefs;
  const bool reports = intent.goal && target_of(intent.goal->id) == Target::kBody;
  const bool kills = beliefs.role == Role::kImposter && !reports;
  if (kills || !beliefs.self || motion.is_instant() || !beliefs.rules.votes_open_on_call) return 0;
  bool has_company = false;
  for (Color color = 0; color < kColorCount; ++color) {
    const Person& person = beliefs.people[color];
    // At the button, it does not stand waiting beside a likely imposter.
    const bool may_press = !person.dead && (reports || beliefs.guilt[color] < kLikelyImposter);
    has_company = has_company ||
                  (person.contact && may_press && beliefs.tick - person.contact->tick < kTicksPerSecond &&
                   chebyshev(person.contact->position - *now.seen.play.position) <= kNearby);
  }
  if (!has_company) return 0;
  // With jitter each bot measures a different delay, so all use the longest turn.
  const int turn = motion.is_steady() ? std::min(motion.delay() + 1, kLongestTurn) : kLongestTurn;
  const int cycle = turn * std::max(1, std::popcount(beliefs.lineup.seated));
  const int own = turn * std::popcount(beliefs.lineup.seated & (only(*beliefs.self) - 1));
  return (own + cycle - beliefs.round_ticks % cycle) % cycle;
}

}  // namespace

// Whether the last press has had time to take effect. A second press just after a kill would report the body.
bool Controller::has_answer(const Situation& now) const {
  return !used_at_ ||
         now.beliefs.tick > *used_at_ + now.navigator.motion().longest_delay() + 1 + kAnswerMargin;
}

Buttons Controller::drive(const Intent& intent, const Situation& now, Navigator& navigator) {
  progress_ = Progress::kArrived;
  if (!intent.goal) return {};
  const Steering steering = navigator.steer(*intent.goal, intent.dangers);
  progress_ = steering.progress;

  // A tap on a station starts its task, which is not what the tap was for.
  const bool has_effect = intent.act == Intent::Act::kWork && now.seen.play.progress;
  // The direction that is pressed with A (see ActionButton) can push the bot out of its goal for a moment.
  const bool has_just_pressed =
      used_at_ >= now.beliefs.tick - kTicksPerSecond - navigator.motion().longest_delay();
  const bool is_trying = has_just_pressed ||
                         (progress_ == Progress::kArrived && intent.act != Intent::Act::kNone && !has_effect);
  const bool same_goal = std::exchange(goal_id_, intent.goal->id) == intent.goal->id;
  ticks_without_effect_ = is_trying && same_goal ? ticks_without_effect_ + 1 : 0;
  const bool awaits_turn = intent.act == Intent::Act::kUse && ticks_to_own_turn(intent, now) > 0 &&
                           used_at_ < now.beliefs.tick - ticks_without_effect_;
  if (awaits_turn) ticks_without_effect_ = 0;
  if (ticks_without_effect_ > now.settings.nav.effect_deadline + 2 * navigator.motion().delay()) {
    navigator.ban(std::exchange(goal_id_, -1));
    progress_ = Progress::kGaveUp;
  }
  return Buttons::toward(steering.direction) | (steering.progress == Progress::kAtJump ? kB : Buttons{});
}

Buttons Controller::buttons_for(const Intent& intent, const Situation& now, Navigator& navigator,
                                const SentButtons& sent) {
  const PlayView& view = now.seen.play;
  const bool is_imposter = now.beliefs.role == Role::kImposter;
  // One of the Skeld's vents lets out beyond the hull, and leads on only by venting again.
  if (view.alive && is_imposter && !navigator.terrain().fits(*view.position) &&
      now.map.source.vent_near(*view.position, 0) != nullptr) {
    return kB;
  }
  Buttons moving = drive(intent, now, navigator);
  if (now.beliefs.rules.vent_needs_press) moving = moving.fresh_since(sent.held_of(kB));
  const bool works = intent.act == Intent::Act::kWork && progress_ == Progress::kArrived;
  if (!view.alive) return works ? moving | kA : moving;  // A ghost has no vote to lose.

  const int tick = now.beliefs.tick;
  const bool uses = intent.act == Intent::Act::kUse && has_answer(now) &&
                    ticks_to_own_turn(intent, now) <= navigator.motion().longest_delay() + 1;
  if (!now.beliefs.rules.votes_open_on_call) {
    // No press can land in a vote. But an imposter's may report a body, so it makes none that it does not
    // mean.
    const bool is_up = !sent.held().any_of(kA);
    if (uses && is_up) used_at_ = tick;
    if (uses || is_imposter) return uses && is_up ? moving | kA : moving;
    if (works) return moving | kA;
  } else if (uses || (works && !sent.held().any_of(kA)) || action_.is_pressing(tick)) {
    if (uses && !action_.is_pressing(tick) && ticks_to_own_turn(intent, now) > 0)
      return ActionButton::prepare(moving, sent);
    const Buttons buttons = action_.press(moving, sent, navigator.motion(), tick);
    if (uses && action_.pressed_at() == tick) used_at_ = tick;
    return buttons;
  }
  const bool works_by_accident = intent.act == Intent::Act::kNone && view.progress > kBarelyStarted;
  return (is_imposter && !works) || works_by_accident ? moving : moving | sent.held_of(kA);
}

}  // namespace crewpilot::among_them
