// The tables that the text and the page both show.
#pragma once

#include <string>
#include <vector>

#include "selfplay/results/summary.h"

namespace crewpilot::review {

using Rows = std::vector<std::vector<std::string>>;

// The setup and what happened, as names and values.
Rows overview_rows(const selfplay::Summary& summary);
// A heading, and a row for each policy in each role.
Rows standing_rows(const selfplay::Summary& summary);

// For a terminal: in columns, with a blank line between tables and no newline at the end.
std::string aligned(const std::vector<Rows>& tables);

// "52.0% (42.3 to 61.5)", or "-" for no mean.
enum class Unit { kPoints, kRate, kLogOdds };
std::string with_interval(const selfplay::Estimate& estimate, Unit unit, bool is_signed = false);

}  // namespace crewpilot::review
