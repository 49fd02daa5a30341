#include "bot/among_them/pilot.h"

namespace crewpilot::among_them {
namespace {

constexpr int kTapTicks = 2;  // One tick may fall between two of the server's samples.
constexpr int kAnswerMargin = 4;

}  // namespace

// It waits for each tap's answer: a second one on its way after a kill would report the body.
bool Pilot::tap(int tick, int delay, Buttons held) {
  if (tapped_at_ && tick - *tapped_at_ <= kTapTicks + delay + kAnswerMargin)
    return tick - *tapped_at_ < kTapTicks;
  if (held.any_of(kA)) return false;
  tapped_at_ = tick;
  return true;
}

Buttons Pilot::fly(const Intent& intent, const Situation& now, Navigator& navigator, Buttons held) {
  const PlayView& view = now.seen.play;
  // One of the Skeld's vents lets out beyond the hull, and leads on only by venting again.
  if (view.alive && now.beliefs.role == Role::kImposter && !navigator.terrain().fits(*view.position) &&
      now.map.source.vent_near(*view.position, 0) != nullptr) {
    return kB;
  }
  Buttons buttons;
  progress_ = Progress::kArrived;
  if (intent.goal) {
    const Drive drive = navigator.drive(*intent.goal);
    progress_ = drive.progress;
    buttons = Buttons::toward(drive.direction) | (progress_ == Progress::kAtJump ? kB : Buttons{});

    // A tap on a station starts its task, which is not what the tap was for.
    const bool has_effect = intent.act == Intent::Act::kWork && view.progress;
    const bool is_trying = progress_ == Progress::kArrived && intent.act != Intent::Act::kNone && !has_effect;
    const bool same_goal = std::exchange(goal_id_, intent.goal->id) == intent.goal->id;
    ticks_without_effect_ = is_trying && same_goal ? ticks_without_effect_ + 1 : 0;
    if (ticks_without_effect_ > now.settings.nav.effect_deadline) {
      navigator.ban(std::exchange(goal_id_, -1));
      progress_ = Progress::kGaveUp;
    }
  }
  const bool presses = intent.act == Intent::Act::kUse
                           ? tap(now.beliefs.tick, navigator.motion().delay(), held)
                           : intent.act == Intent::Act::kWork && progress_ == Progress::kArrived;
  return presses ? buttons | kA : buttons;
}

}  // namespace crewpilot::among_them
