// How far a batch has got, on stderr: a bar on a terminal, and otherwise a line now and then.
#pragma once

#include "engine/context.h"

namespace crewpilot::cli {

// For Context::watch_batch. SIGINT or SIGTERM abandons the batch.
Result<void> watch_with_bar(selfplay::Batch& batch, const engine::Job& play);

}  // namespace crewpilot::cli
