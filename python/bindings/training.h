// The training environment, for Python.
#pragma once

#include "python/bindings/interpreter.h"
#include "python/training/agent.h"

namespace crewpilot::python {

among_them::AgentSettings agent_settings(const Options& options);

}  // namespace crewpilot::python
