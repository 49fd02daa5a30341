#include "bot/persephone/observer.h"

#include "bot/persephone/grid_updater.h"
#include "bot/persephone/logging/event_detector.h"
#include "bot/persephone/logging/mind.h"
#include "perception/persephone/observation_json.h"

namespace crewpilot::persephone {
namespace {

class Observer final : public Bot {
 public:
  void observe(Message message) override {
    if (perceiver_.see(*as_frame(message)).view != View::kUnknown) status_.warning.clear();
  }
  Action act() override { return {}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  [[nodiscard]] std::string observation_json() const override {
    return to_json_line(perceiver_.observation());
  }

  void describe(record::Entry& entry) override {
    const Observation& seen = perceiver_.observation();
    beliefs_.update(seen);
    grid_updater_.update(perceiver_, overlay_, entry.tick.number);
    entry.tick.mind = mind_of(seen, beliefs_, entry.tick.number);
    events_.note(seen, overlay_, entry);
  }

 private:
  Perceiver perceiver_;
  GridUpdater grid_updater_;
  Beliefs beliefs_;
  EventDetector events_;
  Overlay overlay_;
  BotStatus status_{.warning = "no frame is from Persephone's Escape; drop --game"};
};

}  // namespace

std::unique_ptr<Bot> make_observer(const MapList& /*maps*/) { return std::make_unique<Observer>(); }

}  // namespace crewpilot::persephone
