// `import`: plays a league's replays again, for their results lines and logs.
#pragma once

#include "engine/context.h"

namespace crewpilot::engine {

struct ImportOptions {
  std::vector<std::string> replays;
  std::string map, results, record;
};

// `on_line` gets each results line; or, if those go to a file, a few words on each game. A bad replay does
// not stop the others, but fails the command at the end.
Result<void> import_replays(const Context& context, const ImportOptions& options, const LineSink& on_line);

}  // namespace crewpilot::engine
