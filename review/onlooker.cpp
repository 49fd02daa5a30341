#include "review/onlooker.h"

#include "base/files.h"
#include "bot/among_them/logging/event_detector.h"
#include "bot/among_them/logging/mind.h"
#include "bot/persephone/grid_updater.h"
#include "bot/persephone/logging/event_detector.h"
#include "bot/persephone/logging/mind.h"
#include "perception/among_them/observation_json.h"
#include "perception/persephone/observation_json.h"

namespace crewpilot::review {
namespace {

class AmongThemOnlooker final : public Onlooker {
 public:
  explicit AmongThemOnlooker(std::vector<SharedMap> maps) : perceiver_(std::move(maps)) {}

  [[nodiscard]] std::string_view game() const override { return record::kAmongThem; }
  std::string describe(const Frame& frame) override { return to_json_line(see(frame)); }

  void note(record::Entry& entry) override {
    const among_them::Observation& seen = see(entry.tick.frame);
    beliefs_.update(seen, *perceiver_.map(), {});
    entry.tick.mind = among_them::mind_of(seen, beliefs_, entry.tick.number);
    if (map_ != perceiver_.map()) entry.map = map_ = perceiver_.map();
    entry.events = event_detector_.see(seen, beliefs_, map_->source, entry.tick.number);
  }

  [[nodiscard]] std::string warning() const override {
    const Mismatch worst = worst_ == Mismatch::kNone ? perceiver_.mismatch(1) : worst_;
    return worst == Mismatch::kNone ? "" : perceiver_.describe(worst);
  }

 private:
  using Mismatch = among_them::MapRecognizer::Mismatch;

  const among_them::Observation& see(const Frame& frame) {
    const among_them::Observation& seen = perceiver_.see(frame);
    if (perceiver_.mismatch(kTicksPerSecond) == Mismatch::kGround) worst_ = perceiver_.mismatch(1);
    return seen;
  }

  among_them::MapRecognizer perceiver_;
  among_them::Beliefs beliefs_;
  among_them::EventDetector event_detector_;
  SharedMap map_;
  Mismatch worst_ = Mismatch::kNone;
};

class PersephoneOnlooker final : public Onlooker {
 public:
  [[nodiscard]] std::string_view game() const override { return record::kPersephone; }
  std::string describe(const Frame& frame) override { return to_json_line(see(frame)); }

  void note(record::Entry& entry) override {
    const persephone::Observation& seen = see(entry.tick.frame);
    beliefs_.update(seen);
    grid_updater_.update(perceiver_, overlay_, entry.tick.number);
    entry.tick.mind = persephone::mind_of(seen, beliefs_, entry.tick.number);
    event_detector_.note(seen, overlay_, entry);
  }

  [[nodiscard]] std::string warning() const override {
    return any_known_ ? "" : "no frame is from Persephone's Escape; drop --game";
  }

 private:
  const persephone::Observation& see(const Frame& frame) {
    const persephone::Observation& seen = perceiver_.see(frame);
    any_known_ = any_known_ || seen.view != persephone::View::kUnknown;
    return seen;
  }

  persephone::Perceiver perceiver_;
  persephone::GridUpdater grid_updater_;
  persephone::Beliefs beliefs_;
  persephone::EventDetector event_detector_;
  Overlay overlay_;
  bool any_known_ = false;
};

}  // namespace

Result<std::unique_ptr<Onlooker>> Onlooker::of(std::string_view game, const Frame& first,
                                               const LoadMaps& load_maps) {
  if (game.empty() ? persephone::is_persephone_frame(first) : game == record::kPersephone)
    return std::make_unique<PersephoneOnlooker>();
  Result<std::vector<SharedMap>> maps = load_maps();
  if (!maps) return error_of(maps);
  return std::make_unique<AmongThemOnlooker>(*std::move(maps));
}

Result<void> check_game(std::string_view game, const record::LogInfo& info, std::string_view name) {
  if (info.game != record::kAmongThem && info.game != record::kPersephone) {
    return bad_input("{}: it is a log of {}, which this crewpilot does not know; use a newer one", name,
                     printable(info.game));
  }
  if (game.empty() || game == info.game) return {};
  return bad_input("{}: it is a log of {}, not of {}; drop --game", name, info.game, game);
}

}  // namespace crewpilot::review
