// What `play --record` and `play --gui` add to its bots.
#pragma once

#include <map>

#include "bot/client/entrants.h"
#include "bot/recording/witness.h"
#include "record/archive.h"
#include "review/viewer/live_view.h"

namespace crewpilot::cli {

struct RecordingOptions {
  std::string folder;
  bool folder_given = false, gui = false;
  std::function<void(const std::filesystem::path&)> on_log;  // As Archive's `on_created`.
};

// It must outlive the bots. Destroying it finishes their logs and closes the window.
class PlayRecording {
 public:
  static Result<PlayRecording> open(const RecordingOptions& options, std::vector<client::Entrant> entrants,
                                    const AnyPolicy& policy);
  // The policy of the bots that play that game, if it may be the other.
  void add_policy(const AnyPolicy& policy);

  // The bot for the entrant with that seed. It plays the same whether or not it is recorded.
  std::unique_ptr<Bot> bot_for(std::uint64_t seed, const BotFactory& make_bot);

 private:
  std::vector<std::unique_ptr<record::Sink>> open_sinks(record::LogInfo info, int index, int game);

  std::vector<client::Entrant> entrants_;
  std::map<std::string, record::LogInfo, std::less<>> infos_;  // By game.
  std::shared_ptr<record::Archive> archive_;
  std::unique_ptr<review::LiveView> window_;
};

}  // namespace crewpilot::cli
