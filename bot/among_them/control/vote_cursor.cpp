#include "bot/among_them/control/vote_cursor.h"

namespace crewpilot::among_them {
namespace {

constexpr int kLongDelay = 12;

// The ring is the seats and then Skip. It wraps, and passes over the dead.
int neighbour(const VoteView& view, int from, int step) {
  const int skip = static_cast<int>(view.seats.size());
  do {
    from = (from + step + skip + 1) % (skip + 1);
  } while (from != skip && !view.seats[from].alive);
  return from;
}

// The shorter way round, forward if positive. `to` must be alive, or Skip.
int steps_between(const VoteView& view, int from, int to) {
  int steps = 0;
  for (int forward = from, back = from; forward != to; forward = neighbour(view, forward, 1)) {
    if (back == to) return -steps;
    back = neighbour(view, back, -1);
    ++steps;
  }
  return steps;
}

}  // namespace

int VoteCursor::round_trip(const Tick& now) const {
  return std::max(now.motion.delay(), slowest_answer_) + now.motion.jitter() + 1;
}

int VoteCursor::ticks_to_vote(int choice, const Tick& now) const {
  const int from = heading_.value_or(now.view.cursor.value_or(0));
  const int steps = magnitude(steps_between(now.view, from, choice));
  const int trip = round_trip(now);
  const int each = std::min(now.motion.jitter() + 1, now.motion.delay() + 2);
  return steps <= 1 ? trip : 2 * trip + (steps - 1) * each;
}

void VoteCursor::watch(const Tick& now) {
  const bool has_moved = std::exchange(shown_, now.view.cursor) != now.view.cursor;
  if (has_moved && sent_at_) slowest_answer_ = std::max(slowest_answer_, now.number - *sent_at_ - 1);
  if (has_moved) sent_at_.reset();
  if (heading_ && heading_ == shown_) {
    if (std::exchange(step_, 0) != 0) has_answered_ = true;
    return;
  }
  // With no answer at all, the delay may be longer than it knows, and another press would be one too many.
  const int patience = sent_at_ ? Calibration::kMaxDelay : round_trip(now);
  if (heading_ && (step_ == 0 || now.sent.since_turn(now.number) > patience + margin_)) {
    quiet_from_ = now.number;
    heading_.reset();
    sent_at_.reset();
    step_ = 0;
    has_answered_ = false;
    ++failures_;
  }
  // What was pressed before the meeting opened acts in it.
  const int usual_quiet = std::max(round_trip(now), now.motion.longest_delay() + 1);
  // A long delay, or one that has misled it, may be longer still. So it waits for the cursor itself to rest.
  const bool is_in_doubt = !now.motion.is_steady() && (now.motion.delay() >= kLongDelay || failures_ > 0);
  const int quiet = is_in_doubt && failures_ > 0 ? std::max(usual_quiet, 3 * kLongDelay) : usual_quiet;
  if (!heading_ && has_moved && is_in_doubt) quiet_from_ = now.number;
  const bool is_settled =
      now.sent.since_turn(now.number) >= quiet && (!quiet_from_ || now.number - *quiet_from_ >= quiet);
  if (!heading_ && is_settled) heading_ = shown_;
}

// A button for a step in that direction which the server will count as a fresh press, if there is one.
std::optional<Buttons> VoteCursor::step_button(int step, const Tick& now) const {
  for (const Buttons button : {step > 0 ? kRight : kLeft, step > 0 ? kDown : kUp}) {
    if (now.sent.up_for(button, now.number) > (has_answered_ ? 0 : now.motion.jitter())) return button;
  }
  return std::nullopt;
}

Buttons VoteCursor::move_to(int choice, bool confirm, bool at_once, const Tick& now) {
  // A vote's mark can be hidden, so it cannot be sure of a vote that does not show, and casts it again.
  if (confirmed_at_ && now.number <= *confirmed_at_ + round_trip(now) + margin_) return now.sent.held();
  watch(now);
  // The cursor is not drawn on a dead player, where someone's leaving can put it.
  if (!shown_)
    return now.sent.since_turn(now.number) > round_trip(now) ? step_button(1, now).value_or(Buttons{})
                                                             : now.sent.held_of(kDirections);
  if (!heading_) return {};

  const int steps = steps_between(now.view, *heading_, choice);
  const bool is_waiting =
      step_ != 0 && (sign(steps) != step_ || now.sent.since_turn(now.number) <= now.motion.jitter());
  if (is_waiting) return now.sent.held_of(kDirections);
  const bool may_confirm =
      confirm && step_ == 0 && now.sent.up_for(kA, now.number) > (has_answered_ ? 0 : now.motion.jitter());
  const std::optional<Buttons> button = steps == 0 ? Buttons{} : step_button(sign(steps), now);
  if (!button) return step_ == 0 ? Buttons{} : now.sent.held_of(kDirections);
  if (steps != 0) {
    if (std::exchange(step_, sign(steps)) == 0) sent_at_ = now.number;
    heading_ = neighbour(now.view, *heading_, step_);
    has_answered_ = false;
  }
  if (!may_confirm || magnitude(steps) > (at_once ? 1 : 0)) return *button;
  confirmed_at_ = now.number;
  sent_at_.reset();
  has_answered_ = false;
  return *button | kA;
}

}  // namespace crewpilot::among_them
