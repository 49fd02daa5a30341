#include "engine/play/play_recording.h"

#include <fmt/chrono.h>
#include <unistd.h>
#include <csignal>

#include "bot/client/fresh_bot_per_game.h"
#include "bot/recording/recorder.h"
#include "engine/play/human_player.h"
#include "game/presentation.h"
#include "record/log_writer.h"

namespace crewpilot::engine {

Result<PlayRecording> PlayRecording::open(const Context& context, const RecordingOptions& options,
                                          std::vector<client::Entrant> entrants) {
  PlayRecording recording;
  std::vector<std::string> names;
  for (client::Entrant& entrant : entrants) {
    if (entrant.name.empty())
      entrant.name = options.human ? "human" : fmt::format("bot-{}", names.size() + 1);
    names.push_back(entrant.name);
  }
  recording.entrants_ = std::move(entrants);
  recording.debug_drawing_ = options.debug_drawing;
  if (options.gui) {
    auto window = review::LiveView::open(names);
    if (!window) return failure("--gui: {}, from a log of --record", window.error().message);
    recording.window_ = *std::move(window);
  }
  if (options.human) {
    // Closing the window is one more way to ask the process to stop, so it leaves and finishes its log alike.
    auto seat = review::SeatWindow::open([] { kill(getpid(), SIGTERM); });
    if (!seat) return failure("--human: {}", seat.error().message);
    recording.seat_ = *std::move(seat);
  }
  if (!options.folder.empty()) {
    const auto archive =
        record::Archive::open({.folder = options.folder, .warn = context.warn, .on_created = options.on_log});
    if (!archive) return error_of(archive);
    recording.archive_ = *archive;
  }
  return recording;
}

std::unique_ptr<Bot> PlayRecording::bot_for(std::uint64_t seed, const GameDefinition& game,
                                            const LoadedPolicy& policy, const BotFactory& make_bot) {
  const auto index =
      static_cast<int>(std::ranges::find(entrants_, seed, &client::Entrant::seed) - entrants_.begin());
  const Recorder::Draw draw =
      debug_drawing_ && game.presentation != nullptr ? game.presentation->draw_for_server : nullptr;
  const bool is_watched = archive_ || draw != nullptr || (window_ && index < review::LiveView::kMostShown);
  const auto make = [=, this, &game, &policy](std::uint64_t game_seed, int number) -> std::unique_ptr<Bot> {
    std::unique_ptr<Bot> bot = make_bot(game_seed);
    if (seat_) bot = std::make_unique<HumanPlayer>(*seat_, game, std::move(bot));
    if (!is_watched) return bot;
    const record::LogInfo info{.game = std::string(game.name),
                               .build = build_name(),
                               .seed = game_seed,
                               .policy = seat_ ? "human" : policy.label,
                               .settings = policy.json,
                               .definition = &game};
    auto recorder = std::make_unique<Recorder>(
        std::move(bot), [=, this] { return open_sinks(info, index, number); }, true);
    recorder->draw_with(draw);
    return recorder;
  };
  return std::make_unique<FreshBotPerGame>(make, seed, *game.protocol);
}

std::vector<std::unique_ptr<record::Sink>> PlayRecording::open_sinks(record::LogInfo info, int index,
                                                                     int number) {
  const client::Entrant& entrant = entrants_.at(index);
  info.name = entrant.name;
  info.server = entrant.url.authority();  // The path and the query may hold a token.
  info.started_ms = unix_ms();
  std::vector<std::unique_ptr<record::Sink>> sinks;
  if (archive_) {
    const std::string stem = fmt::format("{:%Y%m%d-%H%M%S}-{}-game-{}", fmt::gmtime(info.started_ms / 1000),
                                         record::safe_name(info.name), number);
    sinks.push_back(archive_->begin(stem, info));
  }
  if (auto feed = window_ ? window_->begin(index, info) : nullptr) sinks.push_back(std::move(feed));
  return sinks;
}

}  // namespace crewpilot::engine
