#include "nav/menu_driver.h"

#include <utility>

namespace crewpilot {
namespace {

constexpr int kSlowestAnswer = 120;

int neighbour(const Menu& menu, int from, int step) {
  const int size = static_cast<int>(menu.selectable.size());
  do {
    from = (from + step + size) % size;
  } while (!menu.selectable[from]);
  return from;
}

// `to` must be selectable.
int presses(const Menu& menu, int from, int to, int step) {
  int count = 0;
  for (; from != to; ++count) from = neighbour(menu, from, step);
  return count;
}

}  // namespace

bool MenuDriver::is_waiting(const Menu& menu, int tick, int delay) {
  if (!pending_) return false;
  const int waited = tick - pending_->tick;
  const bool is_move = pending_->button != keys_.confirm;
  if (is_move && menu.cursor && menu.cursor != pending_->cursor) {
    // This may answer the first try, late, with the retries still to land.
    slowest_answer_ = std::max(slowest_answer_, std::min(tick - first_try_ - 1, kSlowestAnswer));
    if (unanswered_ > 0) quiet_until_ = pending_->tick + slowest_answer_ + settings_.menu_margin;
    unanswered_ = 0;
  } else if (waited <= std::max(delay, slowest_answer_) + (settings_.menu_margin << unanswered_)) {
    return true;
  } else if (!is_move || menu.cursor) {
    ++unanswered_;
  }
  pending_.reset();
  return false;
}

Buttons MenuDriver::press(Buttons button, int tick) {
  if (unanswered_ == 0) first_try_ = tick;
  pending_ = {button, tick, cursor_};
  released_ = false;
  return button;
}

Buttons MenuDriver::step(const Menu& menu, int target, bool confirm, int tick, int delay) {
  if (menu.confirmed) stage_ = Stage::kDone;
  if (stage_ == Stage::kDone || stage_ == Stage::kFailed) return {};
  if (menu.cursor) cursor_ = menu.cursor;
  const int size = static_cast<int>(menu.selectable.size());
  if (cursor_ >= size) cursor_.reset();  // The ring has shrunk under a hidden cursor.

  if (is_waiting(menu, tick, delay)) {
    // A server samples the buttons once a tick, so a press can fall between two samples and be lost. A retry
    // is held for longer.
    released_ = tick - pending_->tick > unanswered_ + keys_.hold;
    return released_ ? Buttons{} : pending_->button;
  }
  if (unanswered_ > settings_.menu_retries || target < 0 || target >= size || !menu.selectable[target]) {
    stage_ = Stage::kFailed;
    return {};
  }
  // What was pressed before the menu opened acts in it, and a button that stays held is not a press.
  if (!quiet_until_) quiet_until_ = tick + delay + 1;
  if (!std::exchange(released_, true) || tick < *quiet_until_) return {};

  stage_ = cursor_ == target && confirm ? Stage::kConfirming : Stage::kMoving;
  if (!cursor_) return press(keys_.next, tick);  // Only a press can bring the cursor back into view.
  if (*cursor_ == target) return confirm ? press(keys_.confirm, tick) : Buttons{};
  const bool forward =
      keys_.previous.none() || presses(menu, *cursor_, target, 1) <= presses(menu, *cursor_, target, -1);
  const int step = forward ? 1 : -1;
  const Buttons button = press(step > 0 ? keys_.next : keys_.previous, tick);
  if (!menu.cursor) cursor_ = neighbour(menu, *cursor_, step);
  return button;
}

}  // namespace crewpilot
