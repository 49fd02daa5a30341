#include "engine/play/hosting.h"

#include <poll.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include <optional>

#include "net/stop_deadline.h"

namespace crewpilot::engine {
namespace {

constexpr std::chrono::milliseconds kStopLimit{1800};  // From a signal until the logs are finished.
// A seat must exit within 30 s of its episode's end. The process is ended if the upload overruns its limit,
// as when the lookup of a name hangs.
constexpr std::chrono::milliseconds kUploadLimit{26'000}, kOverrun{2000};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// A full pipe for stderr must not keep the process from leaving.
void say_without_waiting(const Context& context, const std::string& line) {
  if (pollfd errors{STDERR_FILENO, POLLOUT, 0}; poll(&errors, 1, 0) > 0) context.progress(line);
}

void warn_of_no_artifact(const Context& context, const std::string& cause) {
  say_without_waiting(context, "warning: no artifact was left: " + cause);
}

std::chrono::milliseconds time_to_upload(net::Clock::time_point ended) {
  return std::max(duration_cast<std::chrono::milliseconds>(ended + kUploadLimit - net::Clock::now()),
                  kOverrun);
}

void deliver(const Context& context, const client::Artifact& artifact, net::Clock::time_point ended) {
  const Result<int> logs = artifact.deliver(time_to_upload(ended));
  if (!logs) return warn_of_no_artifact(context, logs.error().message);
  if (*logs > 0)
    say_without_waiting(context, fmt::format("left {} log{} as the artifact", *logs, *logs == 1 ? "" : "s"));
}

}  // namespace

std::string hosted_url() {
  const std::string url = variable("COWORLD_PLAYER_WS_URL");
  return url.empty() ? variable("COGAMES_ENGINE_WS_URL") : url;
}

std::string launchers_map(const Context& context, const std::string& map) {
  std::error_code ignored;
  if (map.empty() || std::filesystem::exists(map, ignored)) return map;
  const std::filesystem::path in_data = std::filesystem::path("data") / map;
  if (std::filesystem::exists(in_data, ignored)) return in_data;
  if (map != "map.json") return map;
  context.warn("map.json is neither here nor in data/; the map will be recognised from the frames");
  return "";
}

std::unique_ptr<client::Artifact> open_artifact(const Context& context, RecordingOptions& recording) {
  const std::string url = variable("COWORLD_PLAYER_ARTIFACT_UPLOAD_URL");
  if (url.empty()) return nullptr;
  auto artifact = client::Artifact::open(url);
  if (!artifact) {
    warn_of_no_artifact(context, artifact.error().message);
    return nullptr;
  }
  if (recording.folder.empty()) recording.folder = (*artifact)->scratch();
  recording.on_log = [made = artifact->get()](const std::filesystem::path& log) { made->add(log); };
  return *std::move(artifact);
}

Result<void> play_and_leave(const Context& context,
                            const std::function<Result<void>(net::Clock::time_point& ended)>& play,
                            const client::Artifact* artifact) {
  // Neither a lost upload nor a closed pipe for the output may cost the game.
  std::signal(SIGPIPE, SIG_IGN);
  // The main thread may be waiting for a full pipe or a slow disk, so this one sends what has been written.
  std::optional<net::StopDeadline> stopping(std::in_place, kStopLimit, [&context, artifact] {
    say_without_waiting(context, "warning: out of time to stop; a log may lack its last second");
    if (artifact != nullptr) {
      deliver(context, *artifact, net::Clock::now() - kStopLimit);
      artifact->discard();
    }
    std::_Exit(0);
  });
  net::Clock::time_point ended = net::Clock::now();
  Result<void> played = play(ended);
  if (artifact == nullptr) return played;

  const auto give_up = [&] {
    artifact->discard();
    warn_of_no_artifact(context, "time ran out; check the upload's server");
    std::_Exit(played ? 0 : 1);
  };
  // The two deadlines overlap, so that no signal finds the process without one.
  const net::StopDeadline uploading(time_to_upload(ended) + kOverrun, give_up, net::StopDeadline::From::kNow);
  stopping.reset();
  deliver(context, *artifact, ended);
  return played;
}

}  // namespace crewpilot::engine
