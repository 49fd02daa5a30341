#include "bot/among_them/deduction/imposter_posterior.h"

#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr double kOtherCount = 0.005;
constexpr double kOverlooked =
    0.002;  // Added to each suspect's opportunity, in case the bot missed something.
constexpr double kSameKiller =
    0.2;  // Two deaths in one round seldom have one killer, because of the cooldown.

// How likely a statement is, by whether its speaker, and then its subject, is an imposter. An imposter can
// say anything, so one stranger's word leaves it about even between the
// two of them. It counts for much once the stranger is cleared, or others agree.
constexpr double kStatementOdds[][2][2] = {
    {{0.01, 1}, {0.5, 0.005}},  // A witness.
    {{0.04, 1}, {0.5, 0.007}},  // A reason.
    {{0.3, 1}, {0.9, 0.15}},    // A rumour.
    {{0.6, 1}, {0.8, 0.7}},     // A stock bot's accusation.
    {{1, 0.1}, {0.75, 0.75}},   // A vouch.
    {{0.5, 1}, {0.5, 0.08}},    // A vote.
};

// The likelihood that an imposter vouches for someone and accuses nobody.
constexpr double kOnlyVouches = 0.25;

template <class Value>
double sum_over(ColorSet set, Value&& value) {
  double sum = 0;
  for (; set != 0; set &= set - 1) sum += value(std::countr_zero(set));
  return sum;
}

}  // namespace

void ImposterPosterior::weigh(Color suspect, double ratio) {
  log_ratios_[suspect] += std::log(ratio);
  ++revision_;
}

void ImposterPosterior::add(const Death& death) {
  std::erase_if(deaths_, [&](const Death& known) { return known.victim == death.victim; });
  deaths_.push_back(death);
  ++revision_;
}

void ImposterPosterior::hear(Color speaker, Statement statement) {
  if (speaker == statement.subject) return;
  ++revision_;
  if (statement.kind == Statement::Kind::kVouch) vouchers_ |= only(speaker);
  if (statement.kind <= Statement::Kind::kReasoned) accusers_ |= only(speaker);
  for (Heard& earlier : heard_) {
    if (earlier.speaker != speaker || earlier.statement.subject != statement.subject) continue;
    earlier.statement.kind = std::min(earlier.statement.kind, statement.kind);
    return;
  }
  heard_.push_back({speaker, statement});
}

double ImposterPosterior::likelihood(ColorSet imposters, bool hearsay) const {
  double chance = std::exp(sum_over(imposters, [&](int c) { return log_ratios_[c]; }));
  const int count = std::popcount(imposters);
  for (std::size_t i = 0; i < deaths_.size(); ++i) {
    const ByColor& first = deaths_[i].opportunity;
    double fit = sum_over(imposters, [&](int c) { return first[c] + kOverlooked; }) / count;
    if (i + 1 < deaths_.size() && deaths_[i + 1].round == deaths_[i].round) {
      const ByColor& second = deaths_[++i].opportunity;
      fit *= sum_over(imposters, [&](int c) { return second[c] + kOverlooked; }) / count;
      fit -= (1 - kSameKiller) * sum_over(imposters, [&](int c) { return first[c] * second[c]; }) /
             (count * count);
    }
    chance *= fit;
  }
  if (!hearsay) return chance;
  for (ColorSet left = imposters & vouchers_ & ~accusers_; left != 0; left &= left - 1)
    chance *= kOnlyVouches;
  for (const auto& [speaker, statement] : heard_) {
    chance *= kStatementOdds[static_cast<int>(statement.kind)][imposters >> speaker & 1]
                            [imposters >> statement.subject & 1];
  }
  return chance;
}

ByColor ImposterPosterior::solve(const Lineup& lineup, bool hearsay) const {
  ByColor chances{};
  double total = 0;
  const ColorSet suspects = lineup.seated & ~lineup.crew;
  for (ColorSet set = suspects; set != 0; set = (set - 1) & suspects) {
    const int surplus = std::popcount(set) - lineup.imposters;
    // The game would be over if none of them lived, or if they matched the crew.
    const int living = std::popcount(set & lineup.living);
    if (magnitude(surplus) > 1 || living == 0 || 2 * living >= std::popcount(lineup.living)) continue;
    const double weight = (surplus == 0 ? 1 : kOtherCount) * likelihood(set, hearsay);
    total += weight;
    for (ColorSet left = set; left != 0; left &= left - 1) chances[std::countr_zero(left)] += weight;
  }
  for (double& chance : chances) chance = total > 0 ? chance / total : 0;
  return chances;
}

}  // namespace crewpilot::among_them
