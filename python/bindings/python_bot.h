// Bots whose strategy is a Python class, on the eyes and legs of a PolicyBot.
#pragma once

#include "bot/script.h"

namespace crewpilot::python {

// A ScriptLoader. Any thread may call it, and make and use the bots, without the GIL.
Result<LoadedPolicy> load_python_policy(const GameDefinition& game, LoadedPolicy policy, Venue venue);

}  // namespace crewpilot::python
