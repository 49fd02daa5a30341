#include "bot/among_them/voter.h"

namespace crewpilot::among_them {
namespace {

constexpr MenuKeys kKeys{kLeft, kRight, kA};
// In pixels of the timer's bar. It stops listening at the first, and settles for SKIP at the second.
constexpr int kHurry = vote::kTimer.w * 3 / 4;
constexpr int kLastCall = vote::kTimer.w / 3;

}  // namespace

Voter::Voter(const BotSettings& settings) : settings_(settings), driver_(kKeys, settings.nav) {}

int Voter::choose(const Ballot& ballot, const VoteView& view, const Menu& menu) const {
  const int skip = static_cast<int>(view.seats.size());
  if (ballot.seat < 0 || ballot.seat >= skip || !menu.selectable[ballot.seat]) return skip;
  return view.timer < kLastCall && view.cursor == skip ? skip : ballot.seat;
}

Action Voter::act(const Ballot& ballot, const VoteView& view, int tick, int delay) {
  Menu& menu = menu_;
  menu.cursor = view.cursor;
  menu.confirmed = view.own_seat && view.seats[*view.own_seat].vote != kNoVote;
  menu.selectable.clear();
  for (const Seat& seat : view.seats) menu.selectable.push_back(seat.alive);
  menu.selectable.push_back(true);
  // A vote that is missed holds everyone until the timer ends, so it never stops trying.
  if (driver_.stage() == MenuDriver::Stage::kFailed) driver_ = MenuDriver(kKeys, settings_.nav);

  Action action{
      driver_.step(menu, choose(ballot, view, menu), ballot.final || view.timer < kHurry, tick, delay)};
  const bool may_speak = !said_at_ || tick - *said_at_ > settings_.assumed.message_cooldown_ticks + delay;
  if (may_speak && !ballot.say.empty() && ballot.say != said_) {
    action.chat = said_ = ballot.say;
    said_at_ = tick;
  }
  return action;
}

}  // namespace crewpilot::among_them
