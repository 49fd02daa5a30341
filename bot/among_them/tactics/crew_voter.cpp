#include "bot/among_them/tactics/crew_voter.h"

#include <bit>
#include <cmath>

#include "bot/among_them/tactics/speaker.h"
#include "bot/among_them/tactics/vote_forecast.h"

namespace crewpilot::among_them {
namespace {

constexpr int kAboutAsLikely = 6;  // Percent.
// It ties a vote to save a player whose chance is below this.
constexpr double kCleared = 0.25;
// With this much of its own against a player, it does not wait to hear the others.
constexpr double kPlain = 0.9;

bool skipping_loses(const WinForecast& odds) {
  return odds.next_kills_win() && odds.ticks_to_finish > odds.cooldown * (1 + odds.crew);
}

ColorSet accused_on_one_word(const Beliefs& beliefs) {
  constexpr double kOwnGrounds = 0.4;
  std::array<int, kColorCount> accusers{};
  for (const EvidenceItem& piece : beliefs.posterior.evidence())
    accusers[piece.subject] += piece.speaker && piece.kind != EvidenceKind::kVouch ? 1 : 0;
  const ByColor own = beliefs.posterior.without_hearsay().solve(beliefs.lineup, beliefs.weights);
  ColorSet found = 0;
  for (Color color = 0; color < kColorCount; ++color)
    found |= accusers[color] == 1 && own[color] < kOwnGrounds ? only(color) : 0;
  return found;
}

// Why to vote against a player on less than conviction, or empty. Others will vote on what has been claimed,
// so a skip would leave a pile short, or leave the bot undefended.
std::string_view reason_from_claims(const Beliefs& beliefs, Color color, int percent) {
  constexpr int kLikelyEnough = 40;
  if (percent < kLikelyEnough) return {};
  for (const EvidenceItem& piece : beliefs.posterior.evidence()) {
    if (piece.kind == EvidenceKind::kSecondWitness && piece.subject == color &&
        std::popcount(beliefs.meeting->named_by[color]) > 1)
      return "two witnesses agree, and their pile needs votes to carry";
    if (piece.kind == EvidenceKind::kWitness && piece.speaker == color && piece.subject == beliefs.self &&
        (beliefs.meeting->named_by[piece.subject] & only(color)) != 0)
      return "they lied about it, and the table may believe them";
  }
  return {};
}

// It takes no account of how the others vote.
Ballot by_conviction(const Situation& now, const WinForecast& odds, ColorSet on_one_word) {
  Ballot ballot{.why = {"skip", "nobody is likely enough to be an imposter"}};
  int sure = now.settings.guilt_needed;
  if (odds.wrong_ejection_loses()) sure = (sure + 100) / 2;
  int needed = sure;
  if (skipping_loses(odds) && now.beliefs.tasks_done > 0)
    needed = std::min(now.settings.guilt_needed, now.settings.guilt_when_losing);
  // With several imposters one kill from winning, even a guess is right about half the time.
  if (skipping_loses(odds) && odds.wrong_ejection_loses() && odds.imposters > 1 && needed <= 100) needed = 0;
  for (int seat = 0; seat < std::ssize(now.seen.vote.seats); ++seat) {
    const Seat& other = now.seen.vote.seats[seat];
    if (!other.alive || other.color == now.beliefs.self) continue;
    const auto percent = static_cast<int>(std::lround(100 * now.beliefs.guilt[other.color]));
    ballot.why.scores.push_back({other.color, percent});
    // Whatever the weights, a stranger who knows them must not be able to talk it into a vote.
    const bool is_hearsay = (on_one_word & only(other.color)) != 0 && needed >= sure;
    if (is_hearsay && percent < (now.settings.guilt_needed + 100) / 2) continue;
    // Of two who are about as likely, every witness picks the same one.
    if (percent < needed) continue;
    std::tie(ballot.seat, needed) = std::pair{seat, percent + kAboutAsLikely};
    ballot.why.stage = percent >= sure ? "vote" : "tactical";
    ballot.why.reason =
        percent >= sure ? "they are very likely an imposter" : "they are the likeliest, and skipping loses";
  }
  return ballot;
}

void act_on_claims(const Situation& now, Ballot& ballot) {
  if (ballot.seat != kSkipVote || ballot.why.scores.empty() || now.settings.guilt_needed > 100) return;
  const auto [color, percent] = std::ranges::max(ballot.why.scores, {}, &Weighed::score);
  const std::string_view reason = reason_from_claims(now.beliefs, static_cast<Color>(color), percent);
  if (reason.empty()) return;
  const std::vector<Seat>& seats = now.seen.vote.seats;
  const auto is_theirs = [&](const Seat& seat) { return seat.alive && seat.color == color; };
  ballot.seat = static_cast<int>(std::ranges::find_if(seats, is_theirs) - seats.begin());
  ballot.why.stage = "tactical";
  ballot.why.reason = reason;
}

std::string_view tactical_reason(const Situation& now, int choice) {
  const std::vector<Seat>& seats = now.seen.vote.seats;
  const auto votes_for = [&](int seat) { return std::ranges::count(seats, seat, &Seat::vote); };
  int leader = 0;
  for (int seat = 1; seat < std::ssize(seats); ++seat)
    leader = votes_for(seat) > votes_for(leader) ? seat : leader;
  if (votes_for(leader) > 0 && leader == choice)
    return "this pile can carry, and is likely enough to be right";
  if (votes_for(leader) > 0 && leader == now.seen.vote.own_seat)
    return "this ballot may save it from being ejected";
  if (votes_for(leader) > 0 && now.beliefs.guilt[seats[leader].color] < kCleared)
    return "this ballot may save a player whom it trusts";
  return "with this tally, this ballot gives the crew its best chance";
}

}  // namespace

Ballot CrewVoter::vote(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  const std::tuple state{beliefs.meeting->began, beliefs.meeting->voted, beliefs.posterior.revision()};
  const bool has_voted = beliefs.self && (beliefs.meeting->voted & only(*beliefs.self)) != 0;
  if (settled_ && (settled_on_ == state || (has_voted && std::get<0>(settled_on_) == beliefs.meeting->began)))
    return *settled_;

  const WinForecast odds = reckon(beliefs, now.settings);
  const std::pair evidence{beliefs.meeting->began, beliefs.posterior.revision()};
  if (std::exchange(sifted_on_, evidence) != evidence) on_one_word_ = accused_on_one_word(beliefs);
  Ballot ballot = by_conviction(now, odds, on_one_word_);
  act_on_claims(now, ballot);
  // A vote that is meant to lead goes early. Any other waits, as the last to vote knows most.
  const auto is_plain = [&](Color color) {
    return find_proof(beliefs) != nullptr ||
           (beliefs.meeting->named_by[color] == 0 && beliefs.guilt[color] >= kPlain);
  };
  const bool leads = ballot.seat != kSkipVote && (has_listened(now, only(beliefs.self.value_or(0))) ||
                                                  is_plain(now.seen.vote.seats[ballot.seat].color));
  ballot.final = leads || has_seen_tally(now);
  if (!ballot.final || now.settings.guilt_needed > 100) return ballot;
  if (const std::optional<int> better = better_ballot(now, odds, ballot.seat)) {
    ballot.seat = *better;
    ballot.why.stage = "tactical";
    ballot.why.reason = tactical_reason(now, *better);
  }
  std::tie(settled_, settled_on_) = std::pair{ballot, state};
  return ballot;
}

}  // namespace crewpilot::among_them
