// The default crewmate: does its tasks, reports what it finds, and votes on evidence.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

std::unique_ptr<Policy> make_crew_policy();

}  // namespace crewpilot::among_them
