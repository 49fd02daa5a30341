#include "bot/among_them/tactics/vote_forecast.h"

#include <bit>
#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr int kPlayouts = 48;  // For each ballot.

// A rough chance that the crew win: by finishing before the kills do, or failing that by later votes.
// `cooled` is how much of the kill cooldown has passed.
double crew_chance(int crew, int imposters, const WinForecast& odds, int cooled, int delay) {
  if (imposters == 0) return 1;
  const int kills = crew - imposters;
  if (kills <= 0) return 0;
  constexpr double kHuntTicks = 200;  // To find a victim once the cooldown is over.
  const int rounds = (kills + imposters - 1) / imposters;
  // Partners seldom both kill in a round.
  const double likely_rounds = (2.0 * rounds + kills) / 3;
  const double to_kill = likely_rounds * (odds.cooldown + kHuntTicks) - std::min(cooled, odds.cooldown);
  const double to_finish = odds.ticks_to_finish + delay;
  const double by_tasks = 1 / (1 + std::pow(to_finish / std::max(1.0, to_kill), 3));
  const double by_votes = 1 - std::pow(imposters == 1 ? 0.7 : 0.92, kills - 0.8);
  return by_tasks + (1 - by_tasks) * by_votes;
}

std::vector<Hypothesis> hypotheses_of(const Beliefs& beliefs) {
  if (beliefs.role == Role::kCrew) return beliefs.posterior.hypotheses(beliefs.lineup, beliefs.weights);
  ColorSet known = 0;
  for (Color color = 0; color < kColorCount; ++color) known |= beliefs.guilt[color] >= 1 ? only(color) : 0;
  return {{known, 1}};
}

double mean_crew_chance(std::span<const Hypothesis> sets, ColorSet living, const WinForecast& odds,
                        int cooled, int delay) {
  std::array<double, kColorCount + 1> by_count{};
  for (const auto& [imposters, chance] : sets) by_count[std::popcount(imposters & living)] += chance;
  double mean = 0;
  for (int count = 0; count <= kColorCount; ++count) {
    if (by_count[count] > 0)
      mean += by_count[count] * crew_chance(std::popcount(living) - count, count, odds, cooled, delay);
  }
  return mean;
}

// One who has yet to vote. What is left of the two chances is that of abstaining.
struct PendingVoter {
  Color color = 0;
  double leads = 0, follows = 0;
};

// A player's own record counts most, then the table's, and then what strangers usually do.
std::vector<PendingVoter> pending_voters(const Beliefs& beliefs, ColorSet pending) {
  constexpr double kUsualBallots = 3;
  constexpr double kTableBallots = 1;
  double led = 0.2 * kUsualBallots;
  double followed = 0.4 * kUsualBallots;
  double all = kUsualBallots;
  for (Color color = 0; color < kColorCount; ++color) {
    if (color == beliefs.self) continue;
    const VotingRecord& record = beliefs.people[color].ballots;
    led += record.led;
    followed += record.followed;
    all += record.led + record.followed + record.abstained;
  }
  std::vector<PendingVoter> voters;
  for (; pending != 0; pending &= pending - 1) {
    const auto color = static_cast<Color>(std::countr_zero(pending));
    const VotingRecord& record = beliefs.people[color].ballots;
    const double count = record.led + record.followed + record.abstained + kTableBallots;
    voters.push_back({color, (record.led + kTableBallots * led / all) / count,
                      (record.followed + kTableBallots * followed / all) / count});
  }
  return voters;
}

struct Tally {
  std::array<int, kColorCount + 1> votes{};  // The last is skips and missing votes together.
  std::array<int, kColorCount> heat{};       // How many have accused each, or voted against them.

  void add(int choice) {
    ++votes[choice];
    if (choice != kNobody) ++heat[choice];
  }
  [[nodiscard]] int ejected() const {
    const auto* most = std::ranges::max_element(votes);
    return std::ranges::count(votes, *most) > 1 ? kNobody : static_cast<int>(most - votes.begin());
  }
};

// A follower picks by the square of the heat, and a leader picks anyone.
int draw_ballot(const PendingVoter& voter, const Tally& tally, ColorSet living, Random& random) {
  const double kind = random.below(1000) / 1000.0;
  const auto luck = static_cast<int>(random.next() >> 40);
  if (kind >= voter.leads + voter.follows) return kNobody;
  const ColorSet others = living & ~only(voter.color);
  const auto share = [&](int color) {
    if ((others >> color & 1) == 0) return 0;
    return kind < voter.leads ? 1 : tally.heat[color] * tally.heat[color];
  };
  int total = 0;
  for (int color = 0; color < kColorCount; ++color) total += share(color);
  for (int color = 0, left = total > 0 ? luck % total : INT_MAX; color < kColorCount; ++color) {
    left -= share(color);
    if (left < 0) return color;
  }
  return kNobody;
}

}  // namespace

ByChoice crew_chances_after(const Beliefs& beliefs, const WinForecast& odds, bool resets_cooldowns,
                            int delay) {
  const std::vector<Hypothesis> sets = hypotheses_of(beliefs);
  const int cooled = resets_cooldowns ? 0 : beliefs.ticks_since_reset();
  ByChoice chances{};
  for (int choice = 0; choice <= kNobody; ++choice) {
    const ColorSet living = beliefs.lineup.living & ~(1U << choice);
    if (choice == kNobody || living != beliefs.lineup.living)
      chances[choice] = mean_crew_chance(sets, living, odds, cooled, delay);
  }
  return chances;
}

double crew_chance_without_meeting(const Beliefs& beliefs, const WinForecast& odds) {
  return mean_crew_chance(hypotheses_of(beliefs), beliefs.lineup.living, odds, beliefs.ticks_since_reset(),
                          0);
}

ByChoice worth_of_ballots(const Beliefs& beliefs, const VoteView* view, const ByChoice& worth) {
  const ColorSet living = beliefs.lineup.living;
  const ColorSet own = beliefs.self ? only(*beliefs.self) : 0;
  Tally cast;
  ColorSet pending = living & ~own;
  for (const Seat& seat : view != nullptr ? std::span(view->seats) : std::span<const Seat>()) {
    cast.heat[seat.color] = seat.alive ? std::popcount(beliefs.meeting->named_by[seat.color] & ~own) : 0;
    if (seat.vote == kNoVote || (pending & only(seat.color)) == 0) continue;
    pending &= ~only(seat.color);
    ++cast.votes[seat.vote >= 0 && seat.vote < std::ssize(view->seats) ? view->seats[seat.vote].color
                                                                       : kNobody];
  }
  const std::vector<PendingVoter> voters = pending_voters(beliefs, pending);
  const int playouts = voters.empty() ? 1 : kPlayouts;
  ByChoice means{};
  for (int ballot = 0; ballot <= kNobody; ++ballot) {
    if (ballot != kNobody && ((living & ~own) >> ballot & 1) == 0) continue;
    Random random(0);  // Every ballot meets the same luck.
    for (int playout = 0; playout < playouts; ++playout) {
      Tally tally = cast;
      tally.add(ballot);
      for (const PendingVoter& voter : voters) tally.add(draw_ballot(voter, tally, living, random));
      means[ballot] += worth[tally.ejected()] / playouts;
    }
  }
  return means;
}

bool has_listened(const Situation& now, ColorSet ours) {
  const Meeting& meeting = *now.beliefs.meeting;
  const int age = now.beliefs.tick - meeting.began;
  const auto is_ours = [&](const ChatLine& line) { return (ours & only(line.speaker)) != 0; };
  return age >= now.settings.listen_ticks ||
         (age >= kTicksPerSecond && std::ranges::all_of(meeting.transcript.lines(), is_ours));
}

bool has_seen_tally(const Situation& now) {
  const Meeting& meeting = *now.beliefs.meeting;
  const ColorSet pending = meeting.voters & ~meeting.voted & ~only(now.beliefs.self.value_or(0));
  return pending == 0 || now.beliefs.tick - meeting.began - meeting.last_news >= now.settings.vote_patience ||
         now.seen.vote.timer < Fraction{3, 4};
}

std::optional<int> better_ballot(const Situation& now, const WinForecast& odds, int held) {
  const Beliefs& beliefs = now.beliefs;
  const std::vector<Seat>& seats = now.seen.vote.seats;
  ByChoice chances = crew_chances_after(beliefs, odds, beliefs.meeting_resets_cooldowns());
  if (beliefs.role == Role::kImposter) {
    for (double& chance : chances) chance = 1 - chance;
  }
  const ByChoice worth = worth_of_ballots(beliefs, &now.seen.vote, chances);
  const auto worth_of = [&](int seat) { return worth[seat == kSkipVote ? kNobody : seats[seat].color]; };
  int best = kSkipVote;
  for (int seat = 0; seat < std::ssize(seats); ++seat) {
    const bool may_be_partner = beliefs.role == Role::kImposter && beliefs.guilt[seats[seat].color] > 0;
    // Crew start no pile on a guess: others take the first vote for evidence.
    const bool is_guess = beliefs.role == Role::kCrew && std::ranges::count(seats, seat, &Seat::vote) == 0;
    if (!may_be_partner && !is_guess && worth_of(seat) > worth_of(best)) best = seat;
  }
  // The gain is set against what is at stake, so that a side that is nearly beaten still tries.
  const double stake = 2 * std::sqrt(std::max(0.0, worth_of(best) * (1 - worth_of(held))));
  const bool is_better = 100 * (worth_of(best) - worth_of(held)) > now.settings.tactical_gain * stake + 1e-6;
  return is_better ? std::optional(best) : std::nullopt;
}

}  // namespace crewpilot::among_them
