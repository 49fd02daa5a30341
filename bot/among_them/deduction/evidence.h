// The kinds of evidence that the bot gathers about other players, and how much each weighs.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "game/among_them/vocabulary.h"

namespace crewpilot::among_them {

// docs/deduction.md describes each.
enum class EvidenceKind {
  // What the bot saw for itself.
  kSawKill,
  kSawVent,
  kNearBody,
  kDidTask,
  kFakeTask,
  kFakedAgain,
  kImpossibleClaim,
  kReported,
  kPressedButton,
  kSlowVote,
  kSkipped,
  kTailed,
  kSpared,
  kOpportunity,  // Its subject is the victim.
  // Hearsay: what one player said of another, or showed by a vote. Accusations come first, gravest first.
  kWitness,
  kSecondWitness,
  kReason,
  kRumour,
  kStock,
  kVote,
  kEcho,
  kVouch,
};
inline constexpr int kOwnEvidenceKinds = static_cast<int>(EvidenceKind::kWitness);
inline constexpr int kEvidenceKinds = static_cast<int>(EvidenceKind::kVouch) + 1;

// As logs and weights name it.
std::string_view name_of(EvidenceKind kind);

struct EvidenceItem {
  EvidenceKind kind = EvidenceKind::kNearBody;
  Color subject = 0;
  std::optional<Color> speaker;  // Only for hearsay.
  double amount = 1;             // Less for a doubtful sighting.
  int tick = 0;                  // As Beliefs counts them.
  friend bool operator==(const EvidenceItem&, const EvidenceItem&) = default;
};

// Each weight is the natural logarithm of a factor on the odds of a set of imposters.
//
// A speaker is either careful or careless, and the bot is not told which. What a careful one says depends on
// the role of its subject. What a careless one says does not.
class Weights {
 public:
  static constexpr int kPerHearsay = 6;
  static constexpr int kCount = kOwnEvidenceKinds + kPerHearsay * (kEvidenceKinds - kOwnEvidenceKinds) + 4;
  static constexpr int kCarelessTable = kCount - 2;  // Every speaker is careless.
  static constexpr int kTimesFakes = kCount - 1;     // An imposter leaves stations as the counter falls.
  static constexpr int kLargest = 20;

  // Places in `values`. Each flag says whether that player is an imposter.
  static constexpr int own(EvidenceKind kind) { return static_cast<int>(kind); }
  static constexpr int careful(EvidenceKind kind, bool speaker, bool subject) {
    return first_of(kind) + (speaker ? 2 : 0) + (subject ? 1 : 0);
  }
  static constexpr int careless(EvidenceKind kind, bool speaker) {
    return first_of(kind) + (speaker ? 5 : 4);
  }
  static constexpr int being_careless(bool speaker) { return kCount - (speaker ? 3 : 4); }

  // Their keys in a policy file, such as "weights.saw_kill".
  static std::span<const std::string> keys();
  // Those of weights.json, which is built in.
  static const Weights& fitted();

  std::array<double, kCount> values{};

 private:
  static constexpr int first_of(EvidenceKind kind) {
    return kOwnEvidenceKinds + kPerHearsay * (static_cast<int>(kind) - kOwnEvidenceKinds);
  }
};

}  // namespace crewpilot::among_them
