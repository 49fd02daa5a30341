#include "bot/among_them/deduction/imposter_posterior.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr double kOtherCount = 0.005;
// Added to each suspect's opportunity, in case the bot missed something.
constexpr double kOverlooked = 0.002;
// Two deaths in one round seldom have one killer, because of the cooldown.
constexpr double kSameKiller = 0.2;

// Two explanations together, from the logarithm of the odds of each.
struct Either {
  Either(double a, double b)
      : score(std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)))), first(std::exp(a - score)) {}
  double score;
  double first;  // The chance that the first holds.
};

template <class Value>
double sum_over(ColorSet set, Value&& value) {
  double sum = 0;
  for (; set != 0; set &= set - 1) sum += value(std::countr_zero(set));
  return sum;
}

}  // namespace

void ImposterPosterior::note(EvidenceKind kind, Color subject, double amount) {
  evidence_.push_back({kind, subject, std::nullopt, amount, tick_});
  ++revision_;
}

void ImposterPosterior::note_once(EvidenceKind kind, Color subject) {
  if (!has(kind, subject)) note(kind, subject);
}

bool ImposterPosterior::has(EvidenceKind kind, Color subject) const {
  return std::ranges::any_of(evidence_,
                             [&](const EvidenceItem& e) { return e.kind == kind && e.subject == subject; });
}

void ImposterPosterior::add(const Death& death) {
  std::erase_if(deaths_, [&](const Death& known) { return known.victim == death.victim; });
  deaths_.push_back(death);
  note_once(EvidenceKind::kOpportunity, death.victim);
  ++revision_;
}

void ImposterPosterior::hear(EvidenceKind kind, Color speaker, Color subject) {
  if (speaker == subject) return;
  const auto is_first_witness = [&](const EvidenceItem& e) {
    return e.kind == EvidenceKind::kWitness && e.subject == subject && e.speaker != speaker;
  };
  if (kind == EvidenceKind::kWitness && std::ranges::any_of(evidence_, is_first_witness))
    kind = EvidenceKind::kSecondWitness;
  const auto earlier = std::ranges::find_if(evidence_, [&](const EvidenceItem& e) {
    return e.speaker == speaker && e.subject == subject &&
           (e.kind == EvidenceKind::kVouch) == (kind == EvidenceKind::kVouch);
  });
  if (earlier != evidence_.end() && earlier->kind <= kind) return;
  if (earlier != evidence_.end()) evidence_.erase(earlier);
  evidence_.push_back({kind, subject, speaker, 1, tick_});
  ++revision_;
}

double ImposterPosterior::opportunity(ColorSet imposters) const {
  const int count = std::popcount(imposters);
  double chance = 1;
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
  return std::log(chance);
}

// An imposter who can time a faked task passes any number of times, so passing clears nobody outright.
double ImposterPosterior::score_seen(ColorSet imposters, const Weights& weights, Weights* gradient,
                                     double share) const {
  double total = 0;
  const auto count = [&](int weight, double amount) {
    total += weights.values[weight] * amount;
    if (gradient != nullptr) gradient->values[weight] += share * amount;
  };
  count(Weights::own(EvidenceKind::kOpportunity), opportunity(imposters));
  ByColor tasks{};
  for (const EvidenceItem& piece : evidence_) {
    if (piece.speaker || piece.kind == EvidenceKind::kOpportunity || (imposters & only(piece.subject)) == 0)
      continue;
    if (piece.kind == EvidenceKind::kDidTask) {
      tasks[piece.subject] += piece.amount;
    } else {
      count(Weights::own(piece.kind), piece.amount);
    }
  }
  constexpr int kDidTask = Weights::own(EvidenceKind::kDidTask);
  const double timing = weights.values[Weights::kTimesFakes];
  for (const double amount : tasks) {
    if (amount == 0) continue;
    const Either by_luck(weights.values[kDidTask] * amount, timing);
    const Either before(0, timing);
    total += by_luck.score - before.score;
    if (gradient == nullptr) continue;
    gradient->values[kDidTask] += share * by_luck.first * amount;
    gradient->values[Weights::kTimesFakes] += share * (before.first - by_luck.first);
  }
  return total;
}

double ImposterPosterior::score_heard(ColorSet imposters, const Weights& weights, Weights* gradient,
                                      double share) const {
  const auto is_in = [&](int color) { return (imposters >> color & 1) != 0; };
  ColorSet speakers = 0;
  ByColor careful{};
  ByColor careless{};
  for (const EvidenceItem& piece : evidence_) {
    if (const std::optional<Color> by = piece.speaker) {
      speakers |= only(*by);
      careful[*by] += weights.values[Weights::careful(piece.kind, is_in(*by), is_in(piece.subject))];
      careless[*by] += weights.values[Weights::careless(piece.kind, is_in(*by))];
    }
  }
  if (speakers == 0) return 0;
  ByColor trust{};  // The chance that each is careful, given this set and a table that is not careless.
  const double one_by_one = sum_over(speakers, [&](int by) {
    const Either speaker(careful[by], careless[by] + weights.values[Weights::being_careless(is_in(by))]);
    trust[by] = speaker.first;
    return speaker.score;
  });
  const Either table(one_by_one, weights.values[Weights::kCarelessTable] +
                                     sum_over(speakers, [&](int by) { return careless[by]; }));
  if (gradient == nullptr) return table.score;

  gradient->values[Weights::kCarelessTable] += share * (1 - table.first);
  for (; speakers != 0; speakers &= speakers - 1) {
    const int by = std::countr_zero(speakers);
    gradient->values[Weights::being_careless(is_in(by))] += share * table.first * (1 - trust[by]);
  }
  for (const EvidenceItem& piece : evidence_) {
    if (const std::optional<Color> by = piece.speaker) {
      const double care = table.first * trust[*by];
      gradient->values[Weights::careful(piece.kind, is_in(*by), is_in(piece.subject))] += share * care;
      gradient->values[Weights::careless(piece.kind, is_in(*by))] += share * (1 - care);
    }
  }
  return table.score;
}

double ImposterPosterior::score(ColorSet imposters, const Weights& weights, Weights* gradient,
                                double share) const {
  return score_seen(imposters, weights, gradient, share) + score_heard(imposters, weights, gradient, share);
}

std::vector<Hypothesis> ImposterPosterior::hypotheses(const Lineup& lineup, const Weights& weights) const {
  std::vector<Hypothesis> sets;
  double best = -HUGE_VAL;
  const ColorSet suspects = lineup.seated & ~lineup.crew;
  for (ColorSet set = suspects; set != 0; set = (set - 1) & suspects) {
    const int surplus = std::popcount(set) - lineup.imposters;
    // The game would be over if none of them lived, or if they matched the crew.
    const int living = std::popcount(set & lineup.living);
    if (std::abs(surplus) > 1 || living == 0 || 2 * living >= std::popcount(lineup.living)) continue;
    sets.push_back({set, score(set, weights) + (surplus == 0 ? 0 : std::log(kOtherCount))});
    best = std::max(best, sets.back().chance);
  }
  double total = 0;
  for (Hypothesis& set : sets) total += set.chance = std::exp(set.chance - best);
  for (Hypothesis& set : sets) set.chance /= total;
  return sets;
}

ByColor ImposterPosterior::solve(const Lineup& lineup, const Weights& weights) const {
  ByColor chances{};
  for (const auto& [set, chance] : hypotheses(lineup, weights)) {
    for (ColorSet left = set; left != 0; left &= left - 1) chances[std::countr_zero(left)] += chance;
  }
  return chances;
}

std::optional<double> ImposterPosterior::surprise(const Lineup& lineup, ColorSet truth,
                                                  const Weights& weights, Weights& gradient) const {
  const std::vector<Hypothesis> sets = hypotheses(lineup, weights);
  const auto right = std::ranges::find(sets, truth, &Hypothesis::imposters);
  if (right == sets.end()) return std::nullopt;
  for (const auto& [set, chance] : sets) score(set, weights, &gradient, chance - (set == truth ? 1 : 0));
  return -std::log(right->chance);
}

}  // namespace crewpilot::among_them
