// The players that `play` may need: those of the game that was named, or else of whichever the frames show.
#pragma once

#include "cli/play_recording.h"

namespace crewpilot::cli {

class PlayGames {
 public:
  using ShipBots = std::function<Result<BotFactory>(std::vector<SharedMap>, const among_them::PolicySpec&)>;

  // `game` is empty for either. Then the policy need suit only one, and the other is refused if it is met.
  static Result<PlayGames> load(const std::string& game, const BotRecipe& recipe,
                                const ShipBots& make_factory = {});

  [[nodiscard]] Result<PlayRecording> open_recording(const RecordingOptions& options,
                                                     const std::vector<client::Entrant>& entrants) const;
  // This and `recording` must outlive the bot.
  [[nodiscard]] std::unique_ptr<Bot> bot_for(std::uint64_t seed, PlayRecording& recording) const;

 private:
  std::string game_;
  std::vector<AnyPolicy> policies_;  // Never empty.
  Result<BotFactory> among_them_, persephone_;
};

}  // namespace crewpilot::cli
