// Logs for the seats of a replay: what each saw, what one of our bots makes of that, and the truth.
#pragma once

#include "game/replay.h"
#include "record/tick.h"

namespace crewpilot::selfplay {

// What such a log gives as its policy.
inline constexpr std::string_view kPolicyInReplays = "unknown (from a replay)";

// Returns where a seat's entries go, or null to leave the seat out. It is called once, at the seat's first
// frame.
using OpenSeatLog = std::function<std::shared_ptr<record::Sink>(int seat, record::LogInfo info)>;

// A bot of `watcher` is shown each seat's messages, and is never asked to answer: the buttons in the logs are
// the real players'. `build` names this program.
void log_replay(const Replay& replay, const LoadedPolicy& watcher, const std::string& build,
                const OpenSeatLog& open);

}  // namespace crewpilot::selfplay
