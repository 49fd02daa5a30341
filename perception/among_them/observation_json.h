// The line that `perceive` prints for a frame.
#pragma once

#include <string>

#include "perception/among_them/observation.h"

namespace crewpilot::among_them {

std::string to_json_line(const Observation& seen);

}  // namespace crewpilot::among_them
