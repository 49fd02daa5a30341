// A person in a bot's place, so that sessions, rejoining and logs work as they do for a bot.
#pragma once

#include "review/viewer/seat_window.h"

namespace crewpilot::engine {

class HumanPlayer final : public Bot {
 public:
  // `watcher` reads the frames, to tell how the game is going and what a bot would believe. It never acts.
  HumanPlayer(review::SeatWindow& window, const GameDefinition& game, std::unique_ptr<Bot> watcher);

  void observe(Message message) override;
  Action act() override { return window_.answer(); }
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  void describe(record::Entry& entry) override;

 private:
  review::SeatWindow& window_;
  std::unique_ptr<Bot> watcher_;
  bool was_watched_ = false;  // The newest frame.
  BotStatus status_;
};

}  // namespace crewpilot::engine
