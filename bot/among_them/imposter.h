// The default imposter: fakes tasks, kills on time, flees or reports, and votes with its partner.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

std::unique_ptr<Policy> make_imposter_policy();

}  // namespace crewpilot::among_them
