#include "bot/among_them/control/action_button.h"

namespace crewpilot::among_them {

Buttons ActionButton::prepare(Buttons wanted, const SentButtons& sent) {
  const Buttons steady = sent.held_of(wanted) | wanted.fresh_since(kDirections);
  return steady.any_of(kLeft) ? steady.fresh_since(kUp) : steady;
}

Buttons ActionButton::press(Buttons wanted, const SentButtons& sent, const MotionModel& motion, int tick) {
  const Buttons steady = prepare(wanted, sent);
  if (is_pressing(tick)) return steady | guard_ | kA;

  // The server must have seen a button up for its press to count as fresh.
  const auto is_up = [&](Buttons button) { return sent.up_for(button, tick) > motion.jitter(); };
  const Buttons guard = is_up(kLeft) && (wanted.any_of(kLeft) || !is_up(kUp)) ? kLeft : kUp;
  if (!is_up(guard) || !is_up(kA) || sent.since_turn(tick) < motion.longest_delay()) return steady;

  pressed_at_ = tick;
  held_until_ = tick + motion.jitter();
  guard_ = guard;
  return steady | guard_ | kA;
}

}  // namespace crewpilot::among_them
