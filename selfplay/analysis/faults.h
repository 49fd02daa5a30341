// Finds what each seat did in one game that could lose it.
#pragma once

#include "selfplay/results/game_record.h"

namespace crewpilot::selfplay {

enum class Weakness {
  // Of the first team.
  kDawdles,
  kVotesOnRumour,
  kVotesOnWeakEvidence,
  kGuessesWrong,
  kSparesKiller,
  kIgnoresWitness,
  kEjectedInnocent,
  kKilledUnseen,
  // Of the second.
  kKillsBeforeWitnesses,
  kVentsInView,
  kFakesTasks,
  kSeenByBody,
  kSuspected,
  kSlowToKill,
  // Of either.
  kMissesVotes,
  kNone
};

struct WeaknessWords {
  const char* key;     // For programs.
  const char* phrase;  // It follows a policy's name.
};
const WeaknessWords& words_for(Weakness weakness);

struct Fault {
  Weakness weakness = Weakness::kNone;
  int seat = 0;
  // Roughly, how many lives it gave away, or kills it threw away. docs/reports.md lists the weights.
  double weight = 0;
  int frame = 0;
  std::string text;  // What happened, as a sentence with no full stop.
};
// A lighter fault is not blamed for a loss.
inline constexpr double kLeastBlamedWeight = 0.5;

// Both of these need a game with an account.
std::vector<Fault> faults_in(const GameRecord& game);
// The kind of evidence on which the meeting ejected its player. Empty if none is known.
std::string ejection_evidence(const GameRecord& game, const Account::Meeting& meeting);

// "a kill that was seen", from "saw_kill".
std::string evidence_words(const std::string& kind);

}  // namespace crewpilot::selfplay
