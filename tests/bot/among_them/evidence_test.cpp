// The weights of evidence: trust in a speaker, the gradient that fits them, and the account of each
// suspicion.
#include <gmock/gmock.h>

#include "bot/among_them/deduction/explanation.h"
#include "record/tick.h"
#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

// Colours 0 to 7, of which the bot is 0.
constexpr Lineup kTable{.seated = 255, .living = 255, .crew = only(0), .imposters = 2};

double guilt_of(const ImposterPosterior& posterior, Color color, const Lineup& lineup = kTable) {
  return posterior.solve(lineup, Weights::fitted())[color];
}

TEST(Trust, OneStrangersSightingIsFarFromProof) {
  ImposterPosterior posterior;
  posterior.hear(EvidenceKind::kWitness, 1, 2);
  EXPECT_LT(guilt_of(posterior, 2), 0.6);
}

TEST(Trust, ACrewmateWhoWasWrongOnceIsBelievedLess) {
  Lineup lineup = kTable;
  lineup.crew |= only(1);
  ImposterPosterior posterior;
  posterior.hear(EvidenceKind::kWitness, 1, 2);
  const double trusted = guilt_of(posterior, 2, lineup);
  posterior.hear(EvidenceKind::kWitness, 1, 0);
  EXPECT_LT(guilt_of(posterior, 2, lineup), trusted - 0.1);
}

TEST(Trust, AVoteAgainstAKnownImposterDoesNotClearTheVoter) {
  ImposterPosterior posterior;
  posterior.note(EvidenceKind::kSawVent, 2);
  const double before = guilt_of(posterior, 1);
  posterior.hear(EvidenceKind::kVote, 1, 2);
  EXPECT_GT(guilt_of(posterior, 1), before / 3);
}

TEST(Trust, NoNumberOfTimedTasksClearsAPlayerOutright) {
  ImposterPosterior posterior;
  posterior.note(EvidenceKind::kDidTask, 1, 3);
  const double cleared = guilt_of(posterior, 1);
  EXPECT_LT(cleared, 0.1);
  posterior.note(EvidenceKind::kDidTask, 1, 30);
  EXPECT_NEAR(guilt_of(posterior, 1), cleared, 0.01 * cleared);
  posterior.note(EvidenceKind::kSawKill, 1);
  EXPECT_GT(guilt_of(posterior, 1), 0.9);
}

TEST(Surprise, HasTheGradientThatItsValuesShow) {
  ImposterPosterior posterior;
  for (int kind = 0; kind < kEvidenceKinds; ++kind) {
    const auto subject = static_cast<Color>(1 + kind % 7);
    if (kind < kOwnEvidenceKinds) posterior.note(static_cast<EvidenceKind>(kind), subject, 0.2);
    if (kind >= kOwnEvidenceKinds)
      posterior.hear(static_cast<EvidenceKind>(kind), static_cast<Color>(1 + kind % 3), subject);
  }
  posterior.add({7, 0, {0, 1, 3, 0.1, 1, 0.5, 1}});
  const auto surprise = [&](const Weights& weights, Weights& gradient) {
    return posterior.surprise(kTable, only(2) | only(5), weights, gradient).value();
  };
  Weights gradient;
  const double level = surprise(Weights::fitted(), gradient);
  constexpr double kStep = 1e-6;
  for (int i = 0; i < Weights::kCount; ++i) {
    Weights moved = Weights::fitted();
    moved.values[i] += kStep;
    Weights unused;
    EXPECT_NEAR(gradient.values[i], (surprise(moved, unused) - level) / kStep, 1e-4) << Weights::keys()[i];
  }
}

TEST(Explanation, NamesEachPieceWithItsMomentAndItsEffect) {
  test::Scrimmage s({test::deck(), test::as_crew("[2]")});
  ASSERT_TRUE(s.until([&] { return s.player(0).progress > 2; }, 200));
  s.place(1, {168, 92});
  s.run(2);
  s.press(1, kB);
  const int vented_at = s.bot().beliefs().tick;
  s.run(10);
  const std::vector<Explanation> items = explain(s.bot().beliefs());
  ASSERT_EQ(items.size(), 1);
  EXPECT_EQ(items[0].who, test::kOrange);
  EXPECT_EQ(items[0].text, "was seen to vent");
  EXPECT_NEAR(items[0].evidence.tick, vented_at, 1);
  EXPECT_NEAR(items[0].weight, Weights::fitted().values[Weights::own(EvidenceKind::kSawVent)], 0.05);
}

}  // namespace
}  // namespace crewpilot::among_them
