// Plays a batch on every core, though its policies need the GIL.
#pragma once

#include "engine/context.h"

namespace crewpilot::python {

// Calls `play`. If a Python policy has a seat, each of several jobs has its games played by a process of its
// own. Call it as Forked::start() asks.
Result<void> play_with_workers(selfplay::Batch& batch, const engine::Job& play);

}  // namespace crewpilot::python
