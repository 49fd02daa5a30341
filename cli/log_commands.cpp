// The commands that read stored frames.
#include "cli/command.h"

namespace crewpilot::cli {

std::vector<Command> log_commands() { return {perceive_command()}; }

}  // namespace crewpilot::cli
