// A bot that works out from the server's messages which game it is in, and then plays as that game's bot.
#pragma once

#include "game/game_list.h"

namespace crewpilot::client {

class GameDetector final : public Bot {
 public:
  // An error becomes the bot's, if that turns out to be the game.
  using MakeBot = std::function<Result<std::unique_ptr<Bot>>(const GameDefinition&)>;
  GameDetector(GameList games, MakeBot make) : games_(std::move(games)), make_(std::move(make)) {}

  void observe(Message message) override;
  Action act() override { return player() != nullptr ? player()->act() : Action{}; }
  [[nodiscard]] const BotStatus& status() const override {
    return player() != nullptr ? player()->status() : status_;
  }

 private:
  [[nodiscard]] Bot* player() const { return made_ ? made_->get() : nullptr; }

  GameList games_;
  MakeBot make_;
  const GameDefinition* game_ = nullptr;
  Result<std::unique_ptr<Bot>> made_;
  bool is_settled_ = false;
  int messages_ = 0;
  BotStatus status_;  // While there is no bot.
};

}  // namespace crewpilot::client
