#include "bot/among_them/pilot.h"

namespace crewpilot::among_them {
namespace {

constexpr int kAnswerMargin = 4;
constexpr int kNearby = 56;  // Someone this near may be about to report the same body, or press the button.
constexpr int kTicksToCatchUp = 20;  // For them to walk that far.

// When two call a meeting at once, the later press lands in it and is spent on a skip. So those who can see
// each other take turns, by colour.
int ticks_to_give_way(const Situation& now) {
  const MotionModel& motion = now.navigator.motion();
  if (now.beliefs.role != Role::kCrew || (motion.is_steady() && motion.delay() == 0)) return 0;
  const auto ahead = static_cast<int>(std::ranges::count_if(now.seen.play.players, [&](const Figure& other) {
    return other.color < now.beliefs.self && chebyshev(other.position - *now.seen.play.position) <= kNearby;
  }));
  return ahead == 0 ? 0 : kTicksToCatchUp + (ahead + 1) * (motion.longest_delay() + 1);
}

}  // namespace

// It waits for each press's answer: a second one on its way after a kill would report the body.
bool Pilot::may_use(const Situation& now) const {
  const int answer = now.navigator.motion().longest_delay() + 1 + kAnswerMargin;
  return ticks_in_range_ > ticks_to_give_way(now) && (!used_at_ || now.beliefs.tick > *used_at_ + answer);
}

Buttons Pilot::drive(const Intent& intent, const Situation& now, Navigator& navigator) {
  progress_ = Progress::kArrived;
  if (!intent.goal) return {};
  const Drive drive = navigator.drive(*intent.goal);
  progress_ = drive.progress;

  // A tap on a station starts its task, which is not what the tap was for.
  const bool has_effect = intent.act == Intent::Act::kWork && now.seen.play.progress;
  const bool is_trying = progress_ == Progress::kArrived && intent.act != Intent::Act::kNone && !has_effect;
  const bool same_goal = std::exchange(goal_id_, intent.goal->id) == intent.goal->id;
  ticks_without_effect_ = is_trying && same_goal ? ticks_without_effect_ + 1 : 0;
  const int waiting = 2 * navigator.motion().delay() + (ticks_in_range_ > 0 ? ticks_to_give_way(now) : 0);
  if (ticks_without_effect_ > now.settings.nav.effect_deadline + waiting) {
    navigator.ban(std::exchange(goal_id_, -1));
    progress_ = Progress::kGaveUp;
  }
  return Buttons::toward(drive.direction) | (drive.progress == Progress::kAtJump ? kB : Buttons{});
}

Buttons Pilot::fly(const Intent& intent, const Situation& now, Navigator& navigator,
                   const SentButtons& sent) {
  const PlayView& view = now.seen.play;
  const bool is_imposter = now.beliefs.role == Role::kImposter;
  // One of the Skeld's vents lets out beyond the hull, and leads on only by venting again.
  if (view.alive && is_imposter && !navigator.terrain().fits(*view.position) &&
      now.map.source.vent_near(*view.position, 0) != nullptr) {
    return kB;
  }
  ticks_in_range_ = intent.act == Intent::Act::kUse ? ticks_in_range_ + 1 : 0;
  const Buttons moving = drive(intent, now, navigator);
  const bool works = intent.act == Intent::Act::kWork && progress_ == Progress::kArrived;
  if (!view.alive) return works ? moving | kA : moving;  // A ghost has no vote to lose.

  const int tick = now.beliefs.tick;
  const bool uses = intent.act == Intent::Act::kUse && may_use(now);
  if (uses || (works && !sent.held().any_of(kA)) || action_.is_pressing(tick)) {
    const Buttons buttons = action_.press(moving, sent, navigator.motion(), tick);
    if (uses && action_.pressed_at() == tick) used_at_ = tick;
    return buttons;
  }
  const bool works_by_accident = intent.act == Intent::Act::kNone && view.progress > 1;
  return (is_imposter && !works) || works_by_accident ? moving : moving | sent.held_of(kA);
}

}  // namespace crewpilot::among_them
