// The everyday intents, for Python's `now.work()` and its like, and for the goals of an agent.
#pragma once

#include "bot/among_them/policy.h"

namespace crewpilot::among_them {

Intent work_intent(const Situation& now, int station);
// These give nothing if the bot does not know where to go.
std::optional<Intent> follow_intent(const Situation& now, Color player);
std::optional<Intent> kill_intent(const Situation& now, Color player);
std::optional<Intent> report_intent(const Situation& now);
std::optional<Intent> button_intent(const Situation& now);

// Null if it knows of none, or does not know where it is.
const Figure* nearest_body(const Situation& now);

std::unique_ptr<Policy> make_default_policy(Role role);

}  // namespace crewpilot::among_them
