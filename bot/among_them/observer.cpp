#include "bot/among_them/observer.h"

#include "bot/among_them/logging/event_detector.h"
#include "bot/among_them/logging/mind.h"
#include "perception/among_them/observation_json.h"

namespace crewpilot::among_them {
namespace {

class Observer final : public Bot {
 public:
  explicit Observer(const MapList& maps) : perceiver_(maps) {}

  void observe(Message message) override {
    perceiver_.see(*as_frame(message));
    // Ground that has not fitted for a second stays worth a warning, whatever follows.
    if (perceiver_.mismatch(kTicksPerSecond) == Mismatch::kGround) lasting_ = perceiver_.mismatch(1);
    const Mismatch worst = lasting_ == Mismatch::kNone ? perceiver_.mismatch(1) : lasting_;
    status_.warning = worst == Mismatch::kNone ? "" : perceiver_.describe(worst);
  }
  Action act() override { return {}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  [[nodiscard]] std::string observation_json() const override {
    return to_json_line(perceiver_.observation());
  }

  void describe(record::Entry& entry) override {
    const Observation& seen = perceiver_.observation();
    beliefs_.update(seen, *perceiver_.map(), {});
    entry.tick.mind = mind_of(seen, beliefs_, entry.tick.number);
    if (map_ != perceiver_.map()) entry.map = map_ = perceiver_.map();
    entry.events = events_.see(seen, beliefs_, map_->source, entry.tick.number);
  }

 private:
  using Mismatch = MapRecognizer::Mismatch;

  MapRecognizer perceiver_;
  Beliefs beliefs_;
  EventDetector events_;
  SharedMap map_;  // The last that was logged.
  Mismatch lasting_ = Mismatch::kNone;
  BotStatus status_;
};

}  // namespace

std::unique_ptr<Bot> make_observer(const MapList& maps) { return std::make_unique<Observer>(maps); }

}  // namespace crewpilot::among_them
