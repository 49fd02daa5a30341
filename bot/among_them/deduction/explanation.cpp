#include "bot/among_them/deduction/explanation.h"

#include <fmt/format.h>
#include <cmath>

namespace crewpilot::among_them {
namespace {

constexpr double kLeastWeightShown = 0.05;

double log_odds(double chance) {
  constexpr double kSurest = 1e-6;
  return std::log((chance + kSurest) / (1 - chance + kSurest));
}

std::string text_of(const Beliefs& beliefs, const EvidenceItem& piece, double weight) {
  // {0} is the subject, and {1} the speaker.
  constexpr std::array<std::string_view, kEvidenceKinds> kTexts = {
      "was seen to kill",
      "was seen to vent",
      "was beside a body",
      "left a station as the task counter fell",
      "left a station with no task done",
      "again left a station with no task done",
      "said what cannot be true",
      "reported a body",
      "pressed the button",
      "was slow to vote",
      "skipped a vote",
      "kept close for a long time",
      "was alone with the bot and did not kill it",
      "could have killed {0}",
      "{1} claimed to have seen {0} kill or vent",
      "{1} also claimed to have seen {0} kill or vent",
      "{1} gave a reason to suspect {0}",
      "{1} accused {0}",
      "{1} named {0} as stock bots do",
      "{1} voted against {0}",
      "{1} joined others against {0}",
      "{1} vouched for {0}"};
  const bool is_alibi = piece.kind == EvidenceKind::kOpportunity && weight < 0;
  const std::string_view text =
      is_alibi ? "was badly placed to kill {0}" : kTexts[static_cast<int>(piece.kind)];
  return fmt::format(fmt::runtime(text), beliefs.name(piece.subject),
                     beliefs.name(piece.speaker.value_or(0)));
}

}  // namespace

std::vector<Explanation> explain(const Beliefs& beliefs) {
  std::vector<Explanation> all;
  if (beliefs.role != Role::kCrew) return all;
  for (const EvidenceItem& piece : beliefs.posterior.evidence()) {
    const ImposterPosterior rest =
        beliefs.posterior.without([&](const EvidenceItem& e) { return e == piece; });
    const ByColor otherwise = rest.solve(beliefs.solved_lineup, beliefs.weights);
    for (Color who = 0; who < kColorCount; ++who) {
      const bool is_about =
          piece.kind == EvidenceKind::kOpportunity || who == piece.subject || who == piece.speaker;
      const double weight = log_odds(beliefs.guilt[who]) - log_odds(otherwise[who]);
      if (is_about && std::abs(weight) >= kLeastWeightShown)
        all.push_back({who, piece, text_of(beliefs, piece, weight), weight});
    }
  }
  return all;
}

}  // namespace crewpilot::among_them
