// The player of Persephone's Escape: frame -> observation -> beliefs -> intent -> route or menu -> buttons.
#pragma once

#include "bot/persephone/controller.h"
#include "bot/persephone/grid_updater.h"
#include "bot/persephone/logging/event_detector.h"
#include "bot/persephone/page_turner.h"
#include "game/bot.h"
#include "perception/persephone/perceiver.h"

namespace crewpilot::persephone {

class PixelBot final : public Bot {
 public:
  PixelBot(PolicyMaker make_policy, std::uint64_t seed, const BotSettings& settings = {});

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  void describe(record::Entry& entry) override;

  // For looking into its mind.
  [[nodiscard]] const Observation& observation() const { return perceiver_.observation(); }
  [[nodiscard]] const Beliefs& beliefs() const { return beliefs_; }
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  [[nodiscard]] const Why& why() const { return why_; }
  [[nodiscard]] const BotSettings& settings() const { return settings_; }

 private:
  [[nodiscard]] Situation situation();
  void look_around();
  Action play();
  void update_status();

  BotSettings settings_;
  PolicyMaker make_policy_;
  Random random_;
  Perceiver perceiver_;
  Beliefs beliefs_;
  Navigator navigator_;
  GridUpdater grid_updater_;
  std::vector<Body> bodies_;

  std::unique_ptr<Policy> policy_;
  Controller controller_;
  PageTurner page_turner_;

  Why why_;
  BotStatus status_;
  EventDetector events_;   // For the log.
  int unread_frames_ = 0;  // In a row, since the first.
};

}  // namespace crewpilot::persephone
