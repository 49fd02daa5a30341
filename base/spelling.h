// How near one word is to another, for "did you mean".
#pragma once

#include <string_view>

namespace crewpilot {

// The Levenshtein distance, ignoring case.
int edit_distance(std::string_view a, std::string_view b);

}  // namespace crewpilot
