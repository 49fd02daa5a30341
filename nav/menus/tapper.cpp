#include "nav/menus/tapper.h"

#include <utility>

namespace crewpilot {
namespace {

constexpr int kHoldTicks = 4;
constexpr int kUnmeasuredHold = 12;
constexpr int kUnmeasuredDelay = 48;

}  // namespace

int Tapper::longest_delay() const {
  return is_measured() ? std::ranges::max(delays_) * 5 / 4 + margin_ : kUnmeasuredDelay;
}

// A server samples the buttons once a tick, so jitter can hide a shorter press, or a shorter release.
int Tapper::shortest_hold() const {
  if (!is_measured()) return kUnmeasuredHold;
  return std::min(std::ranges::max(delays_) - std::ranges::min(delays_) + 2, kUnmeasuredHold);
}

Buttons Tapper::tap(Buttons buttons, int screen, int tick, bool is_sure) {
  if (is_waiting_) return held(tick);
  if (buttons.any_of(buttons_) && tick < released_at_ + shortest_hold()) return {};
  if (!is_sure) {
    first_try_.reset();
  } else if (!first_try_ || buttons != buttons_) {
    first_try_ = tick;
  }
  buttons_ = buttons;
  screen_ = screen;
  pressed_at_ = tick;
  released_at_ = tick + std::max(kHoldTicks, shortest_hold());
  is_waiting_ = true;
  return buttons;
}

void Tapper::observe(int screen, int tick, bool is_disturbed) {
  const int waited = tick - pressed_at_ - 1;
  if (std::exchange(screen_, screen) != screen) {
    // If a change that came too soon were taken for the answer, each later press would get the answer to the
    // one before it. So then the press is given all the time that it could need.
    const bool is_doubtful =
        is_measured() ? is_disturbed || waited < delay_ * 3 / 4 : is_disturbed && first_try_;
    if (first_try_ && !is_disturbed) {
      // This may answer the first try, late, with the others still on their way.
      const int slowest = tick - *first_try_ - 1;
      if (answers_++ == 0) delays_.fill(slowest);
      delays_[answers_ % delays_.size()] = slowest;
      delay_ = std::min(std::max(waited, delay_ - 1), std::ranges::max(delays_));
    }
    first_try_.reset();
    if (!is_doubtful) finish(tick);
  }
  if (waited >= longest_delay() * (first_try_ ? 2 : 1)) finish(tick);
}

void Tapper::finish(int tick) {
  is_waiting_ = false;
  released_at_ = std::min(released_at_, tick);
}

}  // namespace crewpilot
