// Tug's player. Its policy gets the button that is called for, and gives the one to hold.
#pragma once

#include "game/bot.h"
#include "record/tick.h"
#include "tests/tug/rules.h"

namespace crewpilot::tug {

using Policy = Buttons(Buttons call);

class Player final : public Bot {
 public:
  Player(Policy* policy, int attention, std::uint64_t seed)
      : policy_(policy), attention_(attention), random_(seed) {}

  void observe(Message message) override {
    view_ = View::read(message);
    status_.in_game = view_.over == 0;
    status_.games_finished = view_.over;
    status_.activity = status_.in_game ? "pulling" : "game over";
  }
  Action act() override {
    const bool attends = random_.below(100) < attention_;
    return {attends ? policy_(Buttons::from_mask(view_.call)) : Buttons()};
  }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

  void describe(record::Entry& entry) override {
    entry.tick.mind.screen = status_.in_game ? "playing" : "game_over";
    entry.tick.mind.stage = status_.activity;
  }
  [[nodiscard]] std::string observation_json() const override {
    return fmt::format(R"({{"call":{}}})", view_.call);
  }

 private:
  Policy* policy_;
  int attention_;  // The percentage of ticks on which it pulls.
  Random random_;
  View view_;
  BotStatus status_;
};

}  // namespace crewpilot::tug
