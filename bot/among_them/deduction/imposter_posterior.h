// Turns evidence into a probability for each set of imposters.
#pragma once

#include <vector>

#include "bot/among_them/deduction/evidence.h"

namespace crewpilot::among_them {

using ColorSet = unsigned;  // Bit c is colour c.
constexpr ColorSet only(Color color) { return 1U << color; }
using ByColor = std::array<double, kColorCount>;

// What is known for certain about the players.
struct Lineup {
  ColorSet seated = 0;
  ColorSet living = 0;
  ColorSet crew = 0;  // The bot itself, and those who were killed.
  int imposters = 0;  // How many the assumed rules deal. One more or one fewer is thought unlikely.
  friend bool operator==(const Lineup&, const Lineup&) = default;
};

struct Death {
  Color victim = 0;
  int round = 0;
  // How well what was seen of each player fits their being the killer; 1 for someone of whom nothing is
  // known.
  ByColor opportunity{};
};

struct Hypothesis {
  ColorSet imposters = 0;
  double chance = 0;
};

class ImposterPosterior {
 public:
  // Evidence is dated by the last call of this.
  void set_tick(int tick) { tick_ = tick; }
  // Adds something that the bot saw for itself.
  void note(EvidenceKind kind, Color subject, double amount = 1);
  // The same, unless it has noted that of them before.
  void note_once(EvidenceKind kind, Color subject);
  // Adds a death, replacing any earlier one of the same victim.
  void add(const Death& death);
  // A speaker's accusations and votes against one subject count once, as the gravest of them.
  void hear(EvidenceKind kind, Color speaker, Color subject);

  [[nodiscard]] std::span<const EvidenceItem> evidence() const { return evidence_; }
  [[nodiscard]] bool has(EvidenceKind kind, Color subject) const;
  // Goes up with each piece of evidence.
  [[nodiscard]] int revision() const { return revision_; }
  // A copy that lacks the pieces for which `drop` is true.
  template <class Predicate>
  [[nodiscard]] ImposterPosterior without(Predicate drop) const {
    ImposterPosterior rest = *this;
    std::erase_if(rest.evidence_, drop);
    std::erase_if(rest.deaths_,
                  [&](const Death& d) { return !rest.has(EvidenceKind::kOpportunity, d.victim); });
    return rest;
  }
  [[nodiscard]] ImposterPosterior without_hearsay() const {
    return without([](const EvidenceItem& piece) { return piece.speaker.has_value(); });
  }

  // Every set of imposters with which the game would still be going on, and its chance.
  [[nodiscard]] std::vector<Hypothesis> hypotheses(const Lineup& lineup, const Weights& weights) const;
  // The chance that each colour is an imposter.
  [[nodiscard]] ByColor solve(const Lineup& lineup, const Weights& weights) const;
  // For fitting: minus the logarithm of the chance of the true set. Its gradient is added to `gradient`.
  // Nothing if that set is thought impossible.
  std::optional<double> surprise(const Lineup& lineup, ColorSet truth, const Weights& weights,
                                 Weights& gradient) const;

 private:
  // The logarithm of how well the deaths fit.
  [[nodiscard]] double opportunity(ColorSet imposters) const;
  // The logarithm of a set's odds. If `gradient` is not null, `share` of the gradient is added to it.
  double score(ColorSet imposters, const Weights& weights, Weights* gradient = nullptr,
               double share = 0) const;
  // Its two parts.
  double score_seen(ColorSet imposters, const Weights& weights, Weights* gradient, double share) const;
  double score_heard(ColorSet imposters, const Weights& weights, Weights* gradient, double share) const;

  std::vector<EvidenceItem> evidence_;
  std::vector<Death> deaths_;
  int tick_ = 0;
  int revision_ = 0;
};

}  // namespace crewpilot::among_them
