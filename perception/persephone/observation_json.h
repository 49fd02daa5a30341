// An observation as one line of `crewpilot perceive`. docs/perception.md describes it.
#pragma once

#include <string>

#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

std::string to_json_line(const Observation& seen);

}  // namespace crewpilot::persephone
