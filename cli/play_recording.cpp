#include "cli/play_recording.h"

#include <fmt/chrono.h>

#include "bot/client/fresh_bot_per_game.h"
#include "bot/recording/recorder.h"
#include "cli/log_commands.h"
#include "record/log_writer.h"

namespace crewpilot::cli {

Result<PlayRecording> PlayRecording::open(const RecordingOptions& options,
                                          std::vector<client::Entrant> entrants, const AnyPolicy& policy) {
  PlayRecording recording;
  recording.add_policy(policy);
  std::vector<std::string> names;
  for (client::Entrant& entrant : entrants) {
    if (entrant.name.empty()) entrant.name = fmt::format("bot-{}", names.size() + 1);
    names.push_back(entrant.name);
  }
  recording.entrants_ = std::move(entrants);
  if (options.gui) {
    auto window = review::LiveView::open(names);
    if (!window) return failure("--gui: {}, from a log of --record", window.error().message);
    recording.window_ = *std::move(window);
  }
  if (options.folder_given) {
    const auto archive =
        record::Archive::open({.folder = options.folder, .warn = warn, .on_created = options.on_log});
    if (!archive) return error_of(archive);
    recording.archive_ = *archive;
  }
  return recording;
}

void PlayRecording::add_policy(const AnyPolicy& policy) {
  record::LogInfo info{.build = build_name()};
  set_policy(info, policy);
  infos_[info.game] = info;
}

std::unique_ptr<Bot> PlayRecording::bot_for(std::uint64_t seed, const BotFactory& make_bot) {
  const auto index =
      static_cast<int>(std::ranges::find(entrants_, seed, &client::Entrant::seed) - entrants_.begin());
  const bool is_watched = archive_ || (window_ && index < review::LiveView::kMostShown);
  const auto make = [=, this](std::uint64_t game_seed, int game) -> std::unique_ptr<Bot> {
    std::unique_ptr<Bot> bot = make_bot(game_seed);
    if (!is_watched) return bot;
    record::LogInfo info = infos_.at(std::string(game_of(*bot)));
    info.seed = game_seed;
    return std::make_unique<Recorder>(
        std::move(bot), [=, this] { return open_sinks(info, index, game); }, true);
  };
  return std::make_unique<FreshBotPerGame>(make, seed);
}

std::vector<std::unique_ptr<record::Sink>> PlayRecording::open_sinks(record::LogInfo info, int index,
                                                                     int game) {
  const client::Entrant& entrant = entrants_.at(index);
  info.name = entrant.name;
  info.server = entrant.url.authority();  // The path and the query may hold a token.
  info.started_ms = unix_ms();
  std::vector<std::unique_ptr<record::Sink>> sinks;
  if (archive_) {
    const std::string stem = fmt::format("{:%Y%m%d-%H%M%S}-{}-game-{}", fmt::gmtime(info.started_ms / 1000),
                                         record::safe_name(info.name), game);
    sinks.push_back(archive_->begin(stem, info));
  }
  if (auto feed = window_ ? window_->begin(index, info) : nullptr) sinks.push_back(std::move(feed));
  return sinks;
}

}  // namespace crewpilot::cli
