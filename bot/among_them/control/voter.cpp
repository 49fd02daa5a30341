#include "bot/among_them/control/voter.h"

namespace crewpilot::among_them {

// No screen gives the timer's length, so this extrapolates from how fast it has run down.
int Voter::ticks_left(const VoteCursor::Tick& now) const {
  // The timer is rounded down, so its first step goes at once and says nothing of the rate.
  const int left = now.view.timer.count;
  const int gone = first_timer_.count - left;
  return gone < 2 ? INT_MAX : 2 * left * (now.number - *opened_at_) / (2 * gone - 1);
}

Buttons Voter::cast(const Ballot& ballot, const VoteCursor::Tick& now) {
  const std::vector<Seat>& seats = now.view.seats;
  if (now.view.own_seat && seats[*now.view.own_seat].vote != kNoVote) return now.sent.held_of(kA);
  const int left = ticks_left(now);
  // Now a press would land after the meeting.
  if (left < now.motion.delay()) return now.sent.held_of(kA);

  // A vote that is missed holds everyone until the timer ends, so it settles for a skip if need be.
  const int skip = static_cast<int>(seats.size());
  int choice = ballot.seat >= 0 && ballot.seat < skip && seats[ballot.seat].alive ? ballot.seat : skip;
  const int needed = cursor_.ticks_to_vote(choice, now);
  const bool is_too_far = left < needed && cursor_.ticks_to_vote(skip, now) < needed;
  if (is_too_far || cursor_.failures() > settings_.nav.menu_retries) choice = skip;

  const bool is_urgent = left < needed + 2 * cursor_.round_trip(now);
  const bool has_listened = now.view.timer < Fraction{is_patient_ ? 1 : 3, 4};
  return cursor_.move_to(choice, ballot.final || has_listened || is_urgent, is_urgent, now);
}

Action Voter::act(const Ballot& ballot, const VoteCursor::Tick& now) {
  if (!opened_at_) std::tie(opened_at_, first_timer_) = std::pair{now.number, now.view.timer};
  Action action{cast(ballot, now)};
  const int cooldown = settings_.assumed.message_cooldown_ticks + now.motion.longest_delay();
  if ((!said_at_ || now.number - *said_at_ > cooldown) && !ballot.say.empty() && ballot.say != said_) {
    action.chat = said_ = ballot.say;
    said_at_ = now.number;
  }
  return action;
}

}  // namespace crewpilot::among_them
