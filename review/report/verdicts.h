// What a comparison found, as text and as JSON.
#pragma once

#include "selfplay/comparison.h"

namespace crewpilot::review {

std::string comparison_text(const selfplay::Comparison& comparison);
std::string comparison_json(const selfplay::Comparison& comparison);

}  // namespace crewpilot::review
