// The commands that play games with no server, and weigh their results.
#include "cli/command.h"

namespace crewpilot::cli {

std::vector<Command> selfplay_commands() { return {selfplay_command()}; }

}  // namespace crewpilot::cli
