#include "tests/bench/verdicts/referee.h"

#include <set>

#include "bot/among_them/policy_bot.h"
#include "bot/among_them/settings_fields.h"
#include "tests/support/match.h"

namespace crewpilot::test {
namespace {

using namespace among_them;

// What one seat meant in the present meeting.
struct Intentions {
  int ballot = kSkipVote;     // Its policy's latest.
  std::set<int> pressed_for;  // That, at each press of A on the vote screen.
  Buttons held;
  ByColor guilt{};
};

class WatchedPolicy final : public Policy {
 public:
  WatchedPolicy(std::unique_ptr<Policy> policy, Intentions& notes)
      : policy_(std::move(policy)), notes_(notes) {}
  Intent decide(const Situation& now) override { return policy_->decide(now); }
  Ballot vote(const Situation& now) override {
    Ballot ballot = policy_->vote(now);
    notes_.ballot = ballot.seat;
    notes_.guilt = now.beliefs.guilt;
    return ballot;
  }

 private:
  std::unique_ptr<Policy> policy_;
  Intentions& notes_;
};

void judge_crew(const State& state, const Player& voter, const Intentions& meant, Verdicts& out) {
  ++out.crew_ballots;
  if (voter.vote >= 0) ++out.crew_votes;
  if (voter.vote >= 0 && state.players[voter.vote].role == Role::kImposter) ++out.hits;
  for (const Player& other : state.players) {
    if (!other.alive || &other == &voter) continue;
    const double chance = meant.guilt[other.color];
    Verdicts::Bin& bin = out.bins[std::min(out.bins.size() - 1, static_cast<std::size_t>(chance * 5))];
    bin = {bin.said + chance, bin.guilty + (other.role == Role::kImposter ? 1 : 0), bin.count + 1};
  }
}

// On the first tick of a vote's result.
void judge_meeting(const State& state, std::span<Intentions> seats, Verdicts& out) {
  const int votes_before = out.crew_votes;
  for (const Player& voter : state.players) {
    const std::set<int> pressed_for = std::exchange(seats[voter.slot].pressed_for, {});
    if (!voter.alive) continue;
    ++out.ballots;
    if (!pressed_for.contains(voter.vote))
      ++(voter.vote == kNoVote ? out.missed : voter.vote == kSkipVote ? out.stray_skips : out.unchosen_votes);
    if (voter.role == Role::kCrew) {
      judge_crew(state, voter, seats[voter.slot], out);
    } else if (voter.vote >= 0 && state.players[voter.vote].role == Role::kImposter) {
      ++out.votes_for_partners;
    }
  }
  ++out.meetings;
  if (out.crew_votes > votes_before) ++out.meetings_with_votes;
  if (state.ejected >= 0) ++out.ejections;
  if (state.ejected >= 0 && state.players[state.ejected].role == Role::kCrew) ++out.crew_ejected;
}

}  // namespace

Verdicts& Verdicts::operator+=(const Verdicts& other) {
  using V = Verdicts;
  for (const auto count :
       {&V::games, &V::crew_wins, &V::kills, &V::ticks, &V::meetings, &V::meetings_with_votes, &V::ejections,
        &V::crew_ejected, &V::crew_ballots, &V::crew_votes, &V::hits, &V::ballots, &V::missed,
        &V::unchosen_votes, &V::stray_skips, &V::votes_for_partners})
    this->*count += other.*count;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const Bin& more = other.bins[i];
    bins[i] = {bins[i].said + more.said, bins[i].guilty + more.guilty, bins[i].count + more.count};
  }
  return *this;
}

Verdicts referee(const RefereeSetup& setup, std::uint64_t seed) {
  std::array<Intentions, kMaxPlayers> seats;
  const auto fill = [&](const selfplay::OpenSeat& seat) {
    const auto policy =
        configure_policy<BotSettings>(seat.team == Role::kCrew ? setup.crew : setup.imposters, policies());
    const auto watched = [make = policy.make, &notes = seats[seat.slot]](Role role) {
      return std::make_unique<WatchedPolicy>(make(role), notes);
    };
    return std::make_unique<PolicyBot>(std::vector{setup.map}, watched, seat.seed, policy.settings);
  };
  Config config = setup.config;
  config.seed = seed;
  AmongThemMatch match(setup.map, config, fill, setup.link);
  match.watch([&](const Game& game, const Turn& turn) {
    Intentions& seat = seats[turn.slot];
    const Buttons fresh = turn.action.buttons.fresh_since(std::exchange(seat.held, turn.action.buttons));
    if (game.state().phase == Screen::kVoting && fresh.any_of(kA)) seat.pressed_for.insert(seat.ballot);
  });

  Verdicts out{.games = 1};
  const State& state = match.game().state();
  while (!state.outcome) {
    const Screen before = state.phase;
    match.step();
    if (before == Screen::kVoting && state.phase == Screen::kVoteResult) judge_meeting(state, seats, out);
  }
  out.crew_wins = state.outcome == Outcome::kCrew ? 1 : 0;
  out.kills = match.game().tally().kills;
  out.ticks = state.clock;
  return out;
}

}  // namespace crewpilot::test
