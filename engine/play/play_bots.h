// The bots that `play` may need: those of the game that was named, or else of whichever the server plays.
#pragma once

#include <map>

#include "engine/play/play_recording.h"

namespace crewpilot::engine {

struct BotOptions {
  std::string game;
  std::string map;      // If empty, the map is recognised from the messages.
  bool no_map = false;  // Keep only the map's sprites and font.
  std::string policy = "default";
  std::string learn;  // A pack for what they learn.
};

class PlayBots {
 public:
  // With no game named, the policy need suit only one. Any other is refused if the server turns out to play
  // it.
  static Result<PlayBots> load(const Context& context, const BotOptions& options);

  [[nodiscard]] const GameList& games() const { return games_; }
  // This object and `recording` must outlive the bot.
  [[nodiscard]] std::unique_ptr<Bot> bot_for(std::uint64_t seed, PlayRecording& recording);
  // Call it when the bots are gone. It fails unless all that they learned is saved.
  [[nodiscard]] Result<void> finish() const;

 private:
  struct Player {
    Result<LoadedPolicy> policy;
    BotFactory make_bot;  // Null until it is prepared.
    std::shared_ptr<MapLearner> learner;
  };
  Result<void> prepare(const GameDefinition& game, Player& player) const;

  BotOptions options_;
  Notify warn_;
  GameList games_;
  std::map<const GameDefinition*, Player> players_;
};

}  // namespace crewpilot::engine
