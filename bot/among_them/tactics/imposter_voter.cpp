#include "bot/among_them/tactics/imposter_voter.h"

#include <fmt/format.h>
#include <bit>

#include "bot/among_them/tactics/vote_forecast.h"

namespace crewpilot::among_them {
namespace {

// With a partner if it has voted, or else with whoever has a crewmate in their sights.
Ballot with_the_crowd(const Situation& now, ColorSet ours) {
  const std::vector<Seat>& seats = now.seen.vote.seats;
  const auto is_ours = [&](const Seat& seat) { return (ours & only(seat.color)) != 0; };
  Ballot ballot{.why = {"skip", "no vote would eject crew, and a skip shields us"}};
  int most = 0;
  for (int seat = 0; seat < std::ssize(seats); ++seat) {
    if (!seats[seat].alive || is_ours(seats[seat])) continue;
    int score = now.beliefs.meeting->accused[seats[seat].color];
    for (const Seat& voter : seats) {
      if (voter.vote == seat) score += is_ours(voter) ? 4 * kMaxPlayers : 2;
    }
    ballot.why.scores.push_back({seats[seat].color, score});
    if (score > most) std::tie(ballot.seat, most) = std::pair{seat, score};
  }
  const auto against_us = [&](const Seat& voter) { return voter.vote >= 0 && is_ours(seats[voter.vote]); };
  const auto partner_skipped = [&](const Seat& voter) { return is_ours(voter) && voter.vote == kSkipVote; };
  const bool outvoted =
      std::ranges::count_if(seats, against_us) > std::ranges::count(seats, ballot.seat, &Seat::vote) + 1;
  if (outvoted || std::ranges::any_of(seats, partner_skipped)) ballot.seat = kSkipVote;
  if (ballot.seat != kSkipVote)
    std::tie(ballot.why.stage, ballot.why.reason) = std::pair{"vote", "the others already suspect them"};
  return ballot;
}

}  // namespace

// Crew who give reasons notice who accuses with nothing to show. Partners pick the same one, so that bots
// which follow the chat vote for that player.
std::optional<int> ImposterVoter::scapegoat(const Situation& now, ColorSet ours) const {
  if (!now.settings.accuse || reasoners_ != 0 || !now.beliefs.knows_teammates) return std::nullopt;
  const std::vector<Seat>& seats = now.seen.vote.seats;
  std::optional<int> chosen;
  for (int seat = 0, most = -1; seat < std::ssize(seats); ++seat) {
    // Whoever called the meeting is the last to be suspected.
    const bool called = now.beliefs.call && now.beliefs.call->caller == seats[seat].color;
    const int named = 2 * std::popcount(now.beliefs.meeting->named_by[seats[seat].color]) + (called ? 0 : 1);
    if (seats[seat].alive && (ours & only(seats[seat].color)) == 0 && named > most)
      std::tie(chosen, most) = std::pair{seat, named};
  }
  return chosen;
}

// The bot says truly where it was, unless a body lies there.
Lines ImposterVoter::lines(const Situation& now, ColorSet ours) const {
  const auto lies_here = [&](const Figure& body) {
    return std::ranges::count(now.beliefs.rooms_visited, now.map.source.room_at(body.position)) != 0;
  };
  const std::string where = std::ranges::none_of(now.beliefs.bodies, lies_here) ? alibi(now.beliefs) : "";
  const std::optional<int> seat = scapegoat(now, ours);
  if (!seat) return {answer(now.beliefs, where), where};
  return {fmt::format("{} sus", now.beliefs.name(now.seen.vote.seats[*seat].color)),
          answer(now.beliefs, where)};
}

bool ImposterVoter::crew_may_watch(const Beliefs& beliefs) const {
  for (Color color = 0; color < kColorCount; ++color) {
    const Person& person = beliefs.people[color];
    if (color != beliefs.self && !person.teammate && person.ballots.led > 0) return true;
  }
  return crew_may_reason(beliefs);
}

void ImposterVoter::note_haste(const Situation& now, ColorSet ours) {
  constexpr int kHastyTicks = 36;
  const Meeting& meeting = *now.beliefs.meeting;
  if (now.beliefs.tick - meeting.began > kHastyTicks) return;
  const int accusers = std::popcount((meeting.led | meeting.followed) & ~ours);
  if (now.beliefs.tick == meeting.began) was_hasty_ = is_hasty_;
  is_hasty_ =
      (accusers >= 3 || (was_hasty_ && accusers > 0)) && 2 * accusers > std::popcount(meeting.voters & ~ours);
}

// Hasty players vote for whoever they saw last. Of many seen at once, that is the lowest colour.
bool ImposterVoter::would_eject_crew(const Beliefs& beliefs) const {
  const ColorSet living = beliefs.lineup.living;
  return crew_is_hasty(beliefs) && living != 0 && beliefs.guilt[std::countr_zero(living)] == 0;
}

Ballot ImposterVoter::vote(const Situation& now, const WinForecast& odds, ColorSet ours) {
  const Meeting& meeting = *now.beliefs.meeting;
  reasoners_ |= meeting.reasoners & ~ours;
  note_haste(now, ours);
  Ballot ballot = now.beliefs.knows_teammates
                      ? with_the_crowd(now, ours)
                      : Ballot{.why = {"skip", "it was not shown its teammates, and anyone may be one"}};
  // A table that has given no reasons before, or says nothing now, is not waited for.
  // A hasty crew follows nobody, so its tally is worth waiting for.
  const bool is_its_turn = (now.beliefs.round > 0 && !was_hasty_) || has_listened(now, ours);
  const bool may_open = is_its_turn && meeting.voted == 0 && ballot.seat == kSkipVote;
  if (const std::optional<int> seat = may_open ? scapegoat(now, ours) : std::nullopt) {
    ballot.seat = *seat;
    ballot.why.stage = "vote";
    ballot.why.reason = "a crew that gives no reasons may follow the first vote";
  }
  const bool crew_have_voted = (meeting.voters & ~meeting.voted & ~ours) == 0;
  // Crew who give no reasons may follow an early vote.
  const bool leads = is_its_turn && ballot.seat != kSkipVote && reasoners_ == 0;
  ballot.final = leads || crew_have_voted || has_seen_tally(now);
  if (ballot.final && now.beliefs.knows_teammates) {
    const std::tuple state{meeting.began, meeting.voted, ballot.seat};
    if (std::exchange(weighed_, state) != state) better_ = better_ballot(now, odds, ballot.seat);
    if (better_) {
      ballot.seat = *better_;
      ballot.why.stage = "tactical";
      ballot.why.reason = "with this tally, this ballot gives the imposters their best chance";
    }
  }
  ballot.say = speaker_.speak(now, [&] { return lines(now, ours); });
  return ballot;
}

}  // namespace crewpilot::among_them
