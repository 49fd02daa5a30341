// `export`: writes a recorded game as a page, pictures, a film or data.
#pragma once

#include "engine/logs/log_options.h"

namespace crewpilot::engine {

struct ExportOptions {
  std::string log, output, format, layers;
  review::DumpSettings dump;
  RangeOptions range;
  std::optional<int> frame;
  int every = 0, scale = 0;  // 0 for the format's own.
  bool overlays = false, force = false;
  std::optional<int> seat;  // Of a replay.
};

// Returns where it was written.
Result<std::filesystem::path> export_log(const Context& context, ExportOptions options);

}  // namespace crewpilot::engine
