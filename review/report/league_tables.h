// A league's tables, which the text and the page both show, and the page's matrices.
#pragma once

#include "review/report/tables.h"
#include "selfplay/league/ranking.h"

namespace crewpilot::review {

// The ranking, the results by role, and the differences that are beyond chance. Each starts with a heading.
std::vector<Rows> league_tables(const selfplay::Summary& summary, const selfplay::Ranking& ranking);

// An HTML table of each entrant's win rate in one kind of its meetings with each other entrant. It is empty
// if there were none.
std::string meetings_matrix(const selfplay::LeagueTally& tally, const selfplay::Ranking& ranking,
                            selfplay::WinCount selfplay::Meetings::*kind);

}  // namespace crewpilot::review
