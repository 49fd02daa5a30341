// A player that tells the games apart by their frames, and then plays whichever it is shown.
#pragma once

#include <functional>
#include <memory>

#include "game/bot.h"

namespace crewpilot {

class EitherGame final : public Bot {
 public:
  // A maker's error becomes the bot's, if that turns out to be the game.
  using Maker = std::function<Result<std::unique_ptr<Bot>>()>;
  EitherGame(Maker among_them, Maker persephone)
      : among_them_(std::move(among_them)), persephone_(std::move(persephone)) {}

  void observe(const Frame& frame) override;
  Action act() override { return bot_ ? bot_->act() : Action{}; }
  [[nodiscard]] const BotStatus& status() const override { return bot_ ? bot_->status() : status_; }

 private:
  void become(const Maker& make);

  Maker among_them_, persephone_;
  std::unique_ptr<Bot> bot_;
  bool is_settled_ = false;
  int frames_ = 0;    // For which it has tried to make an Among Them bot.
  BotStatus status_;  // While there is no bot.
};

}  // namespace crewpilot
