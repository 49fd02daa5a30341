// What `play` takes from a host's environment and from the game's launchers, and how it leaves.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "bot/client/artifact.h"
#include "engine/play/play_recording.h"
#include "net/event_loop.h"

namespace crewpilot::engine {

// Empty if this is no hosted seat.
std::string hosted_url();

// The launchers name a map by its place in the game's data folder. Empty if it is their default and is not
// here, so that the map is recognised from the frames.
std::string launchers_map(const Context& context, const std::string& map);

// Null unless the host wants one. It turns recording on. A fault is only a warning: the game matters more.
std::unique_ptr<client::Artifact> open_artifact(const Context& context, RecordingOptions& recording);

// Runs `play`, and then leaves the artifact, if there is one. SIGINT or SIGTERM gives `play` 2 s to return,
// and does not stop the upload. `play` sets its argument to the time from which the host counts its 30 s.
Result<void> play_and_leave(const Context& context,
                            const std::function<Result<void>(net::Clock::time_point& ended)>& play,
                            const client::Artifact* artifact);

}  // namespace crewpilot::engine
