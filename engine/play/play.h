// `play`: plays on live servers.
#pragma once

#include "bot/client/session.h"
#include "engine/play/play_bots.h"

namespace crewpilot::engine {

struct PlayOptions {
  client::JoinOptions join;
  std::string url;                    // The launchers' way to give one.
  std::optional<std::uint64_t> seed;  // Of the first bot. By default it is random.
  BotOptions bots;
  RecordingOptions recording;
  int games = 0, wait_seconds = 120, silence_seconds = 120;
  std::optional<int> status_seconds;
  bool rejoin = false;
};

// `on_report` gets each bot's report once all have left, and before any artifact is uploaded.
using ReportSink = std::function<Result<void>(const client::SessionReport&)>;
Result<void> play(const Context& context, PlayOptions options, const ReportSink& on_report);

}  // namespace crewpilot::engine
