// What `play --record`, `--gui`, `--human` and `--debug-drawing` add to its bots.
#pragma once

#include "bot/client/entrants.h"
#include "engine/context.h"
#include "record/archive.h"
#include "review/viewer/live_view.h"

namespace crewpilot::review {
class SeatWindow;
}

namespace crewpilot::engine {

struct RecordingOptions {
  std::string folder;
  bool gui = false;
  bool human = false;          // A person plays in place of the one bot.
  bool debug_drawing = false;  // It does nothing in a game whose server takes none.
  std::function<void(const std::filesystem::path&)> on_log;  // As Archive's `on_created`.
};

// It must outlive the bots. Destroying it finishes their logs and closes the window.
class PlayRecording {
 public:
  static Result<PlayRecording> open(const Context& context, const RecordingOptions& options,
                                    std::vector<client::Entrant> entrants);

  // The bot for the entrant with that seed. It plays the same whether or not it is recorded.
  std::unique_ptr<Bot> bot_for(std::uint64_t seed, const GameDefinition& game, const LoadedPolicy& policy,
                               const BotFactory& make_bot);

 private:
  std::vector<std::unique_ptr<record::Sink>> open_sinks(record::LogInfo info, int index, int number);

  std::vector<client::Entrant> entrants_;
  std::shared_ptr<record::Archive> archive_;
  std::unique_ptr<review::LiveView> window_;
  std::shared_ptr<review::SeatWindow> seat_;
  bool debug_drawing_ = false;
};

}  // namespace crewpilot::engine
