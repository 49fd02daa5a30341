#include "bot/among_them/observer.h"

#include "bot/among_them/logging/event_detector.h"
#include "bot/among_them/logging/mind.h"
#include "perception/among_them/observation_json.h"

namespace crewpilot::among_them {
namespace {

class Observer final : public Bot {
 public:
  explicit Observer(std::unique_ptr<Perception> perception) : perception_(std::move(perception)) {}

  void observe(Message message) override {
    perception_->see(message, std::nullopt);
    status_.warning = perception_->warning();
    status_.error = perception_->error();
  }
  Action act() override { return {}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }
  [[nodiscard]] std::string observation_json() const override {
    return to_json_line(perception_->observation());
  }

  void describe(record::Entry& entry) override {
    const Observation& seen = perception_->observation();
    beliefs_.update(seen, *perception_->map(), {});
    entry.tick.mind = mind_of(seen, beliefs_, entry.tick.number);
    entry.tick.mind.evidence = evidence_.update(beliefs_, entry.tick.number);
    if (map_ != perception_->map()) entry.map = map_ = perception_->map();
    entry.events = events_.see(seen, beliefs_, map_->source, entry.tick.number);
  }

 private:
  std::unique_ptr<Perception> perception_;
  Beliefs beliefs_;
  EventDetector events_;
  ShownEvidence evidence_;
  SharedMap map_;  // The last that was logged.
  BotStatus status_;
};

}  // namespace

std::unique_ptr<Bot> make_observer(std::unique_ptr<Perception> perception) {
  return std::make_unique<Observer>(std::move(perception));
}

}  // namespace crewpilot::among_them
