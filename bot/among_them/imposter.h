// The default imposter: fakes tasks, kills the lone, flees through vents, and follows the crowd's vote.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

std::unique_ptr<Policy> make_imposter_policy();

}  // namespace crewpilot::among_them
