#include "nav/tapper.h"

namespace crewpilot {
namespace {

constexpr int kHoldTicks = 4;  // A server samples once a tick, so jitter can lose it a shorter press.
constexpr int kLongestDelay = 24;
constexpr int kMargin = 10;

}  // namespace

Buttons Tapper::tap(Buttons button, int screen, int tick) {
  if (is_waiting()) return held(tick);
  button_ = button;
  screen_ = screen;
  tick_ = tick;
  return button;
}

void Tapper::observe(int screen, int tick) {
  if (!is_waiting()) return;
  const int waited = tick - tick_;
  if (screen != screen_) {
    // Something else may have changed the screen first, so one quick answer lowers the delay only a little.
    delay_ = std::clamp(waited - 1, std::max(0, delay_ - 1), kLongestDelay);
    is_measured_ = true;
    button_ = {};
  } else if (waited > (is_measured_ ? delay_ : kLongestDelay) + kMargin) {
    is_measured_ = false;  // The delay may have grown.
    button_ = {};
  }
}

Buttons Tapper::held(int tick) const { return tick - tick_ < kHoldTicks ? button_ : Buttons{}; }

}  // namespace crewpilot
