// What `play` takes from a host's environment and from the game's launchers, and how it leaves.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bot/client/artifact.h"
#include "cli/play_recording.h"
#include "net/event_loop.h"
#include "net/stop_deadline.h"

namespace crewpilot::cli {

// Empty if this is no hosted seat.
std::string hosted_url();

// The launchers name a map by its place in the game's data folder. Empty if it is their default and is not
// here, so that the map is recognised from the frames.
std::string launchers_map(const std::string& map);

// Null unless the host wants one. It turns recording on. A fault is only a warning: the game matters more.
std::unique_ptr<client::Artifact> open_artifact(RecordingOptions& recording);
void deliver(const client::Artifact& artifact, std::optional<net::Clock::time_point> game_ended = {});

// While it lives, SIGINT or SIGTERM ends the process within 2 s, with code 0. `artifact` must outlive it.
net::StopDeadline stop_in_time(const client::Artifact* artifact = nullptr);

}  // namespace crewpilot::cli
