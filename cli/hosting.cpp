#include "cli/hosting.h"

#include <poll.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>

#include "cli/command.h"
#include "game/files.h"

namespace crewpilot::cli {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void warn_of_no_artifact(const Error& error) {
  warn("no artifact was left: " + printable(error.message, 1000));
}

}  // namespace

std::string hosted_url() {
  const std::string url = variable("COWORLD_PLAYER_WS_URL");
  return url.empty() ? variable("COGAMES_ENGINE_WS_URL") : url;
}

std::string launchers_map(const std::string& map) {
  std::error_code ignored;
  if (map.empty() || std::filesystem::exists(map, ignored)) return map;
  const std::filesystem::path in_data = std::filesystem::path("data") / map;
  if (std::filesystem::exists(in_data, ignored)) return in_data;
  if (map != "map.json") return map;
  warn("map.json is neither here nor in data/; the map will be recognised from the frames");
  return "";
}

std::unique_ptr<client::Artifact> open_artifact(RecordingOptions& recording) {
  const std::string url = variable("COWORLD_PLAYER_ARTIFACT_UPLOAD_URL");
  if (url.empty()) return nullptr;
  auto artifact = client::Artifact::open(url, recording.folder);
  if (!artifact) {
    warn_of_no_artifact(artifact.error());
    return nullptr;
  }
  if (!std::exchange(recording.folder_given, true)) recording.folder = (*artifact)->folder();
  return *std::move(artifact);
}

void deliver(const client::Artifact& artifact, std::optional<net::Clock::time_point> game_ended) {
  const auto now = net::Clock::now();
  const Result<int> logs = artifact.deliver(
      client::Artifact::kMostBytes, duration_cast<std::chrono::seconds>(now - game_ended.value_or(now)));
  if (!logs) return warn_of_no_artifact(logs.error());
  if (*logs > 0) progress(fmt::format("left {} log{} as the artifact", *logs, *logs == 1 ? "" : "s"));
}

net::StopDeadline stop_in_time(const client::Artifact* artifact) {
  // Neither a lost upload nor a closed pipe for the output may cost the game.
  std::signal(SIGPIPE, SIG_IGN);
  return {std::chrono::milliseconds(1800), [artifact] {
            if (artifact != nullptr) artifact->discard();
            // A full pipe for stderr may be the very thing that the other thread is waiting for.
            if (pollfd errors{STDERR_FILENO, POLLOUT, 0}; poll(&errors, 1, 0) > 0)
              warn("out of time to stop; a log may lack its last second, and an artifact may be missing");
            std::_Exit(0);
          }};
}

}  // namespace crewpilot::cli
