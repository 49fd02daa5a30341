// Findings as sentences, which the text and the page both show.
#pragma once

#include "selfplay/analysis/findings.h"
#include "selfplay/results/summary.h"

namespace crewpilot::review {

// The first few, with no more than two about any one player in one role.
std::vector<selfplay::Finding> leading_findings(const selfplay::Summary& summary);

// None of them has a control character.
struct FindingWords {
  std::string headline;  // "mine, as crew, dawdles over its tasks"
  std::string cost, basis, contrast;
  std::string caution;  // Empty if there are enough games.
};
FindingWords words_of(const GameDefinition& game, const selfplay::Finding& finding);

// What the findings and the players' sheets leave out, and why. Empty if nothing.
std::string coverage_note(const selfplay::Summary& summary);

// "1 game", "2 games".
std::string counted(std::int64_t count, std::string_view noun);
// "50%", or "-" of nothing.
std::string percent_of(std::int64_t part, std::int64_t whole);

}  // namespace crewpilot::review
