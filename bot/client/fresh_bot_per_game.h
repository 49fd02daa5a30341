// A bot that starts each game of a connection afresh, recorded or not. So a game depends on nothing that came
// before it, and its log alone is enough to replay it.
#pragma once

#include <functional>
#include <memory>

#include "game/bot.h"
#include "game/protocol.h"

namespace crewpilot {

class FreshBotPerGame final : public Bot {
 public:
  // `game` counts from 1. The first game has `seed` itself, and each later one a seed drawn from it.
  using MakeBot = std::function<std::unique_ptr<Bot>(std::uint64_t seed, int game)>;
  FreshBotPerGame(MakeBot make, std::uint64_t seed, const Protocol& protocol);

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  void update_status();

  MakeBot make_;
  std::uint64_t seed_;
  int game_ = 1;
  std::unique_ptr<StreamHistory> history_;  // Null if a new bot needs no earlier message.
  std::unique_ptr<Bot> bot_;
  std::optional<std::string> last_words_;  // Its activity on the game-over screen.
  bool played_ = false;
  bool spent_ = false;  // It has seen what follows its game, so the next frame goes to a new bot.
  int earlier_games_ = 0;
  BotStatus status_;
};

}  // namespace crewpilot
